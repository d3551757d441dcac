// Reads a page aloud, a sentence at a time, and marks the one that is spoken. A browser's other
// voices send the text to a server, so only a voice on the device is ever used.

const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, th, td";
const UNSPOKEN = "pre, figcaption, annotation, .change, .missing, .unseen";

/** Each sentence as a range. It may run through several nodes, but not out of its block. */
function sentencesIn(root) {
  const runs = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const block = node.parentElement.closest(BLOCKS);
    if (!block || node.parentElement.closest(UNSPOKEN)) continue;
    if (runs.at(-1)?.block !== block) runs.push({ block, nodes: [] });
    runs.at(-1).nodes.push(node);
  }
  return runs.flatMap(({ nodes }) => {
    const language = nodes.find((node) => node.data.trim())?.parentElement.closest("[lang]").lang;
    const whole = nodes.map((node) => node.data).join("").replace(/\s/g, " ");
    const place = (offset) => {
      for (const node of nodes) {
        if (offset <= node.length) return [node, offset];
        offset -= node.length;
      }
    };
    const segments = [...new Intl.Segmenter(language, { granularity: "sentence" }).segment(whole)];
    return segments
      .filter(({ segment }) => /[\p{L}\p{N}]/u.test(segment))
      .map(({ segment, index }) => {
        const range = new Range();
        range.setStart(...place(index));
        range.setEnd(...place(index + segment.trimEnd().length));
        return { range, language, text: segment.trim() };
      });
  });
}

/** Of the device's voices for a language: the reader's own accent, else the system's default. */
function voiceFor(language) {
  const tag = (voice) => voice.lang.replace("_", "-");
  const base = (code) => code.split("-")[0].toLowerCase();
  const merit = (voice) => 2 * navigator.languages.includes(tag(voice)) + voice.default;
  return speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && base(tag(voice)) === base(language))
    .sort((one, other) => merit(other) - merit(one))[0];
}

function mark(range) {
  if (CSS.highlights) return CSS.highlights.set("spoken", new Highlight(...(range ? [range] : [])));
  getSelection().removeAllRanges();
  if (range) getSelection().addRange(range);
}

function readAloud(bar) {
  const [play, back, forward, stop, speed, unvoiced, failed] = bar.querySelectorAll("button, select, [role=alert]");
  const top = () => bar.getBoundingClientRect().bottom;
  let sentences, at, utterance; // `at` is set from the first sentence until Stop

  // Pausing cancels, since some browsers can't resume. The sentence is then begun again.
  function hush() {
    utterance = null;
    speechSynthesis.cancel();
    play.textContent = play.dataset.play;
  }

  function finish(notice) {
    hush();
    mark((at = undefined));
    if (bar.contains(document.activeElement)) play.focus({ preventScroll: true });
    bar.classList.remove("active");
    if (notice) notice.hidden = false;
    notice?.scrollIntoView({ block: "nearest" });
  }

  function speak(number) {
    if (utterance) hush();
    unvoiced.hidden = failed.hidden = true;
    at = Math.max(number, 0);
    if (at >= sentences.length) return finish();
    const { range, language, text } = sentences[at];
    const voice = voiceFor(language);
    if (!voice) return finish(unvoiced);
    const mine = (utterance = new SpeechSynthesisUtterance(text));
    Object.assign(mine, { voice, lang: voice.lang, rate: Number(speed.value) });
    mine.onerror = () => mine === utterance && finish(failed);
    mine.onend = () => {
      if (mine !== utterance) return;
      utterance = null;
      speak(at + 1);
    };
    speechSynthesis.speak(mine);
    play.textContent = play.dataset.pause;
    bar.classList.add("active");
    mark(range);
    const box = range.getBoundingClientRect();
    if (box.top < top() || box.bottom > innerHeight) scrollBy(0, box.top - innerHeight / 3);
  }

  play.addEventListener("click", () => {
    if (utterance) return hush();
    sentences ??= [...document.querySelectorAll("[data-spoken]")].flatMap(sentencesIn);
    // At the top of the page it starts with the title, and further down with what is in view.
    const inView = ({ range }) => !scrollY || range.getBoundingClientRect().bottom > top();
    speak(at ?? sentences.findIndex(inView));
  });
  back.addEventListener("click", () => speak(at - 1));
  forward.addEventListener("click", () => speak(at + 1));
  stop.addEventListener("click", () => finish());
  speed.addEventListener("change", () => utterance && speak(at));
  addEventListener("pagehide", () => utterance && finish());
  speechSynthesis.getVoices(); // Some browsers load them only when they are first asked.
  bar.hidden = false;
}

if (window.speechSynthesis && Intl.Segmenter) document.querySelectorAll(".aloud").forEach(readAloud);
