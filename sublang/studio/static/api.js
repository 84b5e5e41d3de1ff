// Requests to the server. The page's own address holds the token, so relative ones carry it too.

export class Declined extends Error {
  constructor(reason, detail = "") {
    super(reason);
    Object.assign(this, { reason, detail });
  }
}

export async function post(name, fields = {}) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(fields),
  }).catch(() => null);
  if (response?.ok) return response;
  if (!response || response.status === 403) throw new Declined("no-server");
  if (response.status === 413) throw new Declined("too-large");
  const { reason, detail } = await response.json().catch(() => ({ reason: "failed" }));
  throw new Declined(reason, detail);
}

export const ask = async (name, fields) => (await post(name, fields)).json();

/** Runs `job` now or, if it is still running, once more afterwards: only the newest state counts. */
export function oneAtATime(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}
