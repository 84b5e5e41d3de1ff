// Each file's picture is kept across reloads: by the browser, or by the local studio's server.

import { ask } from "./api.js";
import { base64, bytesOf } from "./base64.js";
import { browserStore } from "./browser_store.js";

const transact = browserStore("sublang", "pictures");

// Pictures are too large for localStorage.
let keeper = {
  get: (key) => transact("readonly", (store) => store.get(key)),
  put: (key, record) => transact("readwrite", (store) => store.put(record, key)),
  delete: (key) => transact("readwrite", (store) => store.delete(key)),
};

/** The server has one file, so it needs no key. */
export function keepPicturesOnServer() {
  let last = Promise.resolve();
  const inOrder = (request) => (last = last.then(request, request));
  const get = async () => {
    const { picture } = await ask("kept_picture");
    return picture && { ...picture, blob: new Blob([bytesOf(picture.blob)], { type: "image/jpeg" }) };
  };
  const put = async (record) => {
    const blob = base64(new Uint8Array(await record.blob.arrayBuffer()));
    return ask("keep_picture", { picture: { ...record, blob } });
  };
  keeper = {
    get: () => inOrder(get),
    put: (_, record) => inOrder(() => put(record)),
    delete: () => inOrder(() => ask("keep_picture")),
  };
}

export const keptPicture = (key) => keeper.get(key).catch(() => null);

export const keepPicture = (key, record) => keeper.put(key, record);

export const forgetPicture = (key) => keeper.delete(key).catch(() => null);
