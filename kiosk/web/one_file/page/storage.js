// Keeps the history and the pupil's program in IndexedDB.
// Only the newest tab plays: it tells the others, and they stop. In case a tab misses that news,
// the writes are counted, and a tab stops if it finds a count that it did not write itself.

const NAME = "d10-kiosk";

/**
 * Returns what was `kept`, and a `keep(key, value)` that resolves to whether the value was stored.
 * `stepAside` is called when another tab has taken over.
 */
export async function openStorage(stepAside) {
  let kept, writes;
  try {
    const tabs = new BroadcastChannel(NAME);
    tabs.onmessage = stepAside;
    tabs.postMessage("mine");
    const asked = await transact((store) => ["writes", "history", "program"].map((key) => store.get(key)));
    const [count, history, program] = asked.map((request) => request.result);
    [writes, kept] = [count, { history, program }];
  } catch {
    // Nothing is written after a failed read, since that could replace a history that is still there.
    return { kept: {}, keep: async () => false };
  }

  async function write(key, value) {
    const next = (writes ?? 0) + 1;
    await transact((store) => {
      store.get("writes").onsuccess = ({ target: { result, transaction } }) => {
        if (result !== undefined && result !== writes) {
          stepAside();
          return transaction.abort();
        }
        store.put(next, "writes");
        store.put(value, key);
      };
    }, "readwrite");
    writes = next;
    return true;
  }

  let lastWrite = Promise.resolve();

  /** Each write waits for the one before it, which keeps the count right. */
  function keep(key, value) {
    lastWrite = lastWrite.then(() => write(key, value)).catch(() => false);
    return lastWrite;
  }

  return { kept, keep };
}

/** Opens the database each time, because a browser may close a connection while the device sleeps. */
function transact(act, mode) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then(
    (database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(NAME, mode);
        const result = act(transaction.objectStore(NAME));
        transaction.oncomplete = () => resolve(result);
        transaction.onabort = reject;
        database.close();
      }),
  );
}
