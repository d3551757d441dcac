// Every page works without this script. It fetches the page that a form or a reload would have
// fetched, and swaps in the parts marked data-live, so the server alone decides what is shown.

const PROBE_MS = 15_000; // A server that has gone to sleep refuses nothing: it only stays silent.

/** A fetch of which only the newest call answers: an overtaken one resolves to null. */
function newestOnly(timeout) {
  let newest;
  return async (url) => {
    newest?.abort();
    const mine = (newest = new AbortController());
    if (timeout) setTimeout(() => mine.abort(), timeout);
    try {
      // A frame may be denied the cookie that holds the reader's language.
      const headers = { "X-Live": top === self ? "1" : "framed", "Accept-Language": document.documentElement.lang };
      const reply = await fetch(url, { signal: mine.signal, headers });
      const text = await reply.text();
      return mine === newest ? { ok: reply.ok, status: reply.status, text } : null;
    } catch {
      return mine === newest ? { ok: false, status: 0 } : null;
    }
  };
}

const offline = document.querySelector("#offline");
let retry; // what to fetch again when the connection is back

/** Whether the server was reached, which a proxy's 502 or 504 denies. If not, a notice says so. */
function reached(reply, again) {
  offline.hidden = ![0, 502, 504].includes(reply.status);
  if (again) retry = offline.hidden ? null : again;
  return offline.hidden;
}

/** A request whose reply is given only if it came from the server. */
function newProbe() {
  const load = newestOnly(PROBE_MS);
  return async (url = "/static/icon.svg") => {
    const reply = await load(url);
    return reply && reached(reply) && reply;
  };
}

/** Links and forms ask the server first, so that no error takes the place of the page and its text. */
function guardLeaving() {
  const [probe, recheck] = [newProbe(), newProbe()]; // A recheck must not overtake a click.

  /** Whether the form can be sent. An operator's is given the key of the session that is open now. */
  async function prepare(form) {
    const { key } = form.elements;
    const reply = await probe(key && "/form-key");
    if (!reply || !key) return reply;
    if (reply.ok) key.value = reply.text;
    const ready = reply.status !== 403 || form.id === "sign-out";
    document.querySelector("#signed-out").hidden = ready;
    return ready;
  }

  addEventListener("click", async (event) => {
    const link = event.target.closest("a[href^='/']:not([target])");
    if (!link || !isPlain(event) || event.defaultPrevented) return;
    event.preventDefault();
    if (await probe()) location.assign(link.href);
  });
  let replaying = false;
  addEventListener("submit", async (event) => {
    if (replaying || event.defaultPrevented) return;
    event.preventDefault();
    if (!(await prepare(event.target))) return;
    replaying = true;
    event.target.requestSubmit(event.submitter);
    replaying = false;
  });
  const again = () => offline.hidden || (retry ?? recheck)();
  offline.querySelector("button").addEventListener("click", again);
  addEventListener("online", again);
}

const isPlain = (click) => !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);

function swapIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    // An unchanged part is left alone, with the keyboard's focus if that is in it.
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}

/** Let the hits that stay glide to their new places, so that the eye can follow the reordering. */
function gliding(change) {
  const hits = () => [...document.querySelectorAll(".hit")];
  const top = (hit) => hit.getBoundingClientRect().top;
  const before = new Map(hits().map((hit) => [hit.dataset.key, top(hit)]));
  change();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const hit of hits().filter((hit) => before.has(hit.dataset.key))) {
    const translate = [`0 ${before.get(hit.dataset.key) - top(hit)}px`, "0 0"];
    hit.animate({ translate }, { duration: 220, easing: "ease-out" });
  }
}

/** Returns what fetches the card for the hits that are shown, so that they never wait for it. */
function liveAnswer() {
  const [asking, place] = [document.querySelector("#asking"), document.querySelector("#answer")];
  const load = newestOnly();
  let question, url;
  asking.classList.add("scripted");
  return async () => {
    const link = asking.querySelector(".ask a");
    if (link?.href === url) return;
    // While the slider moves, the last card stays until the next one comes.
    if (link?.dataset.question !== question) place.replaceChildren();
    [question, url] = [link?.dataset.question, link?.href];
    const reply = link && (await load(url));
    if (!reply || link.href !== url) return;
    const card = new DOMParser().parseFromString(reply.text ?? "", "text/html").querySelector(".answer");
    gliding(() => place.replaceChildren(...(card ? [card] : [])));
  };
}

function liveSearch(form) {
  const { q, level, mode, source, language } = form.elements;
  const results = document.querySelector("#results");
  const [load, showAnswer] = [newestOnly(), liveAnswer()];
  const given = () => [...new FormData(form)].filter(([name, value]) => value || !["source", "language"].includes(name));

  function address() {
    const [state, now] = [new URLSearchParams(given()), new URLSearchParams(location.search)];
    if (now.has("respell") && now.get("q") === q.value) state.set("respell", now.get("respell"));
    return `${location.pathname}?${state}`;
  }

  function showLevel() {
    const marks = [...form.querySelectorAll(".mark")];
    marks.forEach((mark, step) => mark.classList.toggle("chosen", step === level.valueAsNumber));
    const { name, readers } = marks[level.value].dataset;
    level.setAttribute("aria-valuetext", `${name}, ${readers}`);
    form.querySelector("output b").textContent = name;
    form.querySelector("output .note").textContent = readers;
  }

  async function show(url, then) {
    showLevel();
    const reply = await load(url);
    if (!reply || !reached(reply, () => show(url, then))) return;
    if (!reply.ok) return location.assign(url); // The server's page says what went wrong.
    gliding(() => swapIn(reply.text));
    showAnswer();
    then?.();
  }

  function turnPage(event) {
    const link = event.target.closest(".pager a, [data-turn]");
    if (!link || !isPlain(event)) return;
    event.preventDefault();
    const url = link.pathname + link.search;
    show(url, () => {
      history.pushState(null, "", url);
      results.tabIndex = -1;
      results.focus({ preventScroll: true });
      results.scrollIntoView();
    });
  }

  /** A new search is a step for the Back button. A move of the slider is none. */
  function settle({ target }) {
    document.cookie = `level=${level.value}; path=/; max-age=31536000; samesite=lax`;
    const onlySlid = target === level && q.value === (new URLSearchParams(location.search).get("q") ?? "");
    if (onlySlid) history.replaceState(null, "", address());
    else if (address() !== location.pathname + location.search) history.pushState(null, "", address());
    show(address());
  }

  function readAddress() {
    const state = new URLSearchParams(location.search);
    q.value = state.get("q") ?? "";
    level.value = level.defaultValue = state.get("level");
    mode.value = state.get("mode") || "near";
    for (const menu of [source, language]) if (menu) menu.value = state.get(menu.name) ?? "";
  }

  // The address spells out a remembered level, so that going back or sharing it shows the same.
  const start = new URL(location);
  start.searchParams.set("level", level.defaultValue);
  history.replaceState(null, "", start);

  showAnswer();
  results.addEventListener("click", turnPage);
  level.addEventListener("input", () => show(address()));
  form.addEventListener("change", (event) => event.target !== q && settle(event));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    settle(event);
  });
  addEventListener("popstate", () => {
    if (!new URLSearchParams(location.search).has("level")) return;
    readAddress();
    show(location.href);
  });
}

/** "Back to the results" leads to the hit that was left, however many pages came after it. */
function keepPlace() {
  const searchIn = (url) => url.pathname + ["q", "offset"].map((name) => new URLSearchParams(url.search).get(name));
  addEventListener("click", ({ target }) => {
    const [hit, link] = [target.closest(".hit"), target.closest(".back a, a.main")];
    try {
      if (hit) Object.assign(sessionStorage, { search: searchIn(location), hit: hit.id });
      else if (link && searchIn(link) === sessionStorage.search) link.hash = sessionStorage.hit;
    } catch {} // A frame may be denied storage. The link then leads to the page that was read.
  });
  addEventListener("pageshow", () => document.querySelector(".hit:target h2 a")?.focus());
}

/** The address changes with a live search, and another language must show the same one. */
function keepStateInLanguages(links) {
  links.addEventListener("click", ({ target }) => {
    if (!target.hreflang) return;
    const url = new URL(location);
    url.searchParams.set("ui", target.hreflang);
    target.href = url;
  });
}

function liveFilter(form) {
  const load = newestOnly();
  async function show() {
    const url = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
    const reply = await load(url);
    if (!reply || !reached(reply, show)) return;
    if (!reply.ok) return location.assign(url);
    swapIn(reply.text);
    history.replaceState(null, "", url);
  }
  form.addEventListener("input", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show();
  });
}

function liveCompletion(input) {
  const load = newestOnly();
  input.addEventListener("input", async () => {
    const typed = { q: input.value, level: input.form.elements.level.value };
    const reply = await load(`${input.dataset.suggestions}?${new URLSearchParams(typed)}`);
    if (!reply?.ok) return;
    const [, names] = JSON.parse(reply.text);
    input.list.replaceChildren(...names.map((name) => new Option(name)));
  });
}

async function liveJob() {
  const load = newestOnly();
  while (document.querySelector("[data-running]")) {
    await new Promise((resolve) => setTimeout(resolve, 700));
    const reply = await load(location.href);
    if (reached(reply) && reply.ok) swapIn(reply.text);
    else if (reply.status === 403 || reply.status === 404) return location.reload();
  }
}

document.querySelectorAll("form#search").forEach(liveSearch);
document.querySelectorAll("form#filter").forEach(liveFilter);
document.querySelectorAll("[data-suggestions]").forEach(liveCompletion);
document.querySelectorAll(".languages").forEach(keepStateInLanguages);
keepPlace();
guardLeaving();
liveJob();
// Going back must not show an operator's page from memory, after Sign out.
addEventListener("pageshow", (event) => event.persisted && document.querySelector("[action='/sign-out']") && location.reload());
