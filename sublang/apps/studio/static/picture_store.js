// The browser keeps each file's picture across reloads. They are too large for localStorage.

const STORE = "pictures";

let opening;

const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("sublang", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Rejects if the storage is full or switched off. */
async function transact(mode, use) {
  const transaction = (await (opening ??= open())).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const keptPicture = (key) =>
  transact("readonly", (store) => store.get(key)).catch(() => null);

export const keepPicture = (key, record) =>
  transact("readwrite", (store) => store.put(record, key));

export const forgetPicture = (key) =>
  transact("readwrite", (store) => store.delete(key)).catch(() => null);
