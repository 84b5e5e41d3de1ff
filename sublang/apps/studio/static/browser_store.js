// What is too large for localStorage goes in IndexedDB.

/**
 * A function that makes one request of a store, and rejects if the storage is full or switched off.
 * @param {string} database
 * @param {string} name
 */
export function browserStore(database, name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opening;

  /** @returns {Promise<IDBDatabase>} */
  const open = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(database, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(name);
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<Result>} use
   * @returns {Promise<Result>}
   */
  async function transact(mode, use) {
    const transaction = (await (opening ??= open())).transaction(name, mode);
    const request = use(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
  return transact;
}
