// The browser's part in each step of page.tmpl. login.go says what the secret is for.

const { step, next, secret, name, frame, origin, seconds } = document.getElementById("step").dataset;
const form = document.querySelector("form");
const framed = window.parent !== window;
const platform = framed ? window.parent : window.opener;
/** How many milliseconds the platform's storage has to answer. */
const patience = 2000;

function storageWindow() {
  try {
    return (frame !== "_parent" && platform.frames[frame]) || platform;
  } catch {
    return platform; // Asking another origin for a frame that it lacks throws.
  }
}

/** Resolves to the reply of the platform's storage, or to nothing if it fails or is not offered. */
function askStorage(subject, fields) {
  if (!frame || !platform) return Promise.resolve();
  const id = `${subject}-${name}`;
  return new Promise((resolve) => {
    addEventListener("message", ({ origin: sender, data }) => {
      if (sender === origin && data?.subject === `${subject}.response` && data.message_id === id) {
        resolve(data.error ? undefined : data);
      }
    });
    setTimeout(resolve, patience);
    storageWindow().postMessage({ subject, message_id: id, key: name, ...fields }, origin);
  });
}

/** A partitioned cookie works in a frame in most browsers that block third-party cookies. */
function keepCookie() {
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: Not every browser has the Cookie Store.
    document.cookie = `${name}=${secret}; Path=/; Max-Age=${seconds}; Secure; SameSite=None; Partitioned`;
    return document.cookie.includes(`${name}=${secret}`);
  } catch {
    return false;
  }
}

function show(id) {
  for (const part of document.querySelectorAll("#step > [id]")) part.hidden = part.id !== id;
}

const steps = {
  async login() {
    if ((await askStorage("lti.put_data", { value: secret })) || keepCookie()) return location.replace(next);
    show(framed ? "framed" : "alone");
    // Moodle answers a login only once.
    document.querySelector("#framed a").addEventListener("click", () => show("opened"));
  },
  async launch() {
    form.elements.secret.value = (await askStorage("lti.get_data"))?.value ?? "";
    askStorage("lti.put_data", { value: null }); // The storage is small.
    form.submit();
  },
  handback() {
    try {
      // Reading the path throws unless the opener is the tool's own frame.
      if (window.opener.location.pathname.includes("/lti/login")) {
        window.opener.location.replace(next);
        return window.close();
      }
    } catch {
      // The chooser opens here instead.
    }
    location.replace(next);
  },
  reply: () => form.submit(),
  registered() {
    const close = () =>
      (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
    document.querySelector("button").addEventListener("click", close);
  },
};

steps[step]?.();
