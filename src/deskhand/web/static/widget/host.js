// Where the chat is kept and who the customer is: the site's loader says, or else this page alone.

export const facts = JSON.parse(document.getElementById("facts").textContent);

export function connect(told) {
  return facts.isFramed ? throughLoader(told) : alone(told);
}

function throughLoader(told) {
  let port, giveToken;
  const heard = {...told, userToken: token => giveToken(token)};
  addEventListener("message", event => {
    const isAllowed = [location.origin, ...facts.origins].includes(event.origin);
    if (port || event.source !== parent || !isAllowed || event.data !== "deskhand") return;
    [port] = event.ports;
    port.onmessage = ({data: [name, value]}) => heard[name](value);
  });
  const tell = name => value => port?.postMessage([name, value]);
  let asking;
  return {
    keep: tell("keep"),
    close: tell("close"),
    unread: tell("unread"),
    userToken: () => asking ??= new Promise(resolve => {
      giveToken = token => { asking = null; resolve(token); };
      tell("userToken")();
    }),
  };
}

function alone(told) {
  const key = `deskhand:${facts.root}:${facts.table ?? ""}`;
  // A browser may refuse storage. The chat then lasts as long as the page.
  const quietly = use => { try { return use(localStorage); } catch { return null; } };
  queueMicrotask(() => {
    told.identify({isSignedIn: false, kept: quietly(store => JSON.parse(store.getItem(key)))});
    told.shown({isOpen: true, takesFocus: true});
  });
  return {
    keep: session => quietly(store => session ? store.setItem(key, JSON.stringify(session)) : store.removeItem(key)),
    close() {},
    unread() {},
  };
}
