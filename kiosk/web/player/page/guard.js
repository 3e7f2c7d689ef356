// Keeps a dropped link from turning part of a number into a guess.
// Each key carries an id, and the simulator's state lists the last few ids that arrived.
// If a key was lost, the kiosk erases the digits that it has. The child may still be typing the
// rest of that number, so keys are then ignored until they press # or a button with a word on it.

/** Wraps `send`. `changed` is called whenever `notice` may have changed. */
export function guard(send, changed) {
  let connected = false;
  let started = false; // Until the first state there is no number to spoil.
  let unheard = null; // This is the id of the last key sent, until the simulator names it.
  let keyWasLost = false;

  return {
    notice: () => (connected ? keyWasLost && "keys lost" : "lost"),

    send(message) {
      if (connected && message.type === "ask") keyWasLost = false; // A menu has no # to press.
      if (connected && !keyWasLost) {
        send(message.down ? { ...message, id: (unheard = Math.random()) } : message);
      } else if (message.down && started) {
        keyWasLost = !(connected && message.key === "#");
      }
      changed();
    },

    connect({ wires }) {
      if (wires?.pressed.includes(unheard)) unheard = null;
      if (!connected && unheard !== null) [keyWasLost, unheard] = [true, null];
      if (!connected && keyWasLost) send({ type: "erase" });
      connected = started = true;
      changed();
    },

    drop() {
      connected = false;
      changed();
    },
  };
}
