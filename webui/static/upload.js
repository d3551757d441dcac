// The form works without this script. It adds dropping, gathers files over several choices, and
// says what is over a limit before anything is sent.

const [form, zone, hint, summary, forget, sending] = ["upload", "drop", "drop-hint", "chosen", "forget", "sending"].map(
  (id) => document.getElementById(id),
);
const { mostFiles, mostMb, fileMb, anySize } = form.dataset;
let chosen = [];
let reading = 0; // dropped folders that are still being listed

const tooLarge = ({ path, file }) =>
  file.size > fileMb * 1e6 && !anySize.split(" ").some((suffix) => path.toLowerCase().endsWith(suffix));
const isHidden = ({ path }) => path.split("/").some((name) => name.startsWith("."));
const some = (files) => files.slice(0, 5).map(({ path }) => path).join(", ") + (files.length > 5 ? ", …" : "");
const wanted = () => chosen.filter((each) => !tooLarge(each));
const megabytes = () => wanted().reduce((sum, { file }) => sum + file.size, 0) / 1e6;

function fault() {
  if (reading) return "Wait a moment: a folder is still being read.";
  if (wanted().length <= mostFiles && megabytes() <= mostMb * 0.99) return "";
  return `That is more than ${mostFiles} files or ${mostMb} MB. Start again, and add them in several goes.`;
}

function show() {
  const [files, large] = [wanted(), chosen.filter(tooLarge)];
  summary.textContent = [
    files.length && `${files.length} ${files.length === 1 ? "file" : "files"}, ${Math.max(0.1, megabytes()).toFixed(1)} MB: ${some(files)}`,
    large.length && `Left out, as over ${fileMb} MB: ${some(large)}`,
    fault(),
  ].filter(Boolean).join(". ");
  forget.hidden = !chosen.length;
}

function take(files) {
  const identity = ({ path, file }) => `${path}\n${file.size}\n${file.lastModified}`;
  const all = [...chosen, ...files.filter((each) => !isHidden(each))];
  chosen = [...new Map(all.map((each) => [identity(each), each])).values()];
  show();
}

/** The files at or below a dropped entry. One that can't be read costs only itself. */
async function filesOf(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
    // Sent empty, it is reported with the other files that gave no page.
    return [{ path: entry.fullPath.slice(1), file: file ?? new File([], entry.name) }];
  }
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])))).length; ) {
    for (const each of batch) files.push(...(await filesOf(each)));
  }
  return files;
}

for (const input of zone.querySelectorAll("input")) {
  const collect = () => {
    take([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.value = "";
  };
  input.addEventListener("change", collect);
  collect();
}

// The whole page takes a drop, or a near miss would open the file in place of the form.
const isOurs = (event) => event.dataTransfer.types.includes("Files") && event.target.id !== "file";
addEventListener("dragover", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  zone.classList.add("over");
});
addEventListener("dragleave", () => zone.classList.remove("over"));
addEventListener("drop", async (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  zone.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesOf(entry) : [{ path: file.name, file }];
  });
  reading += 1;
  const files = (await Promise.all(found)).flat();
  reading -= 1;
  take(files);
});

forget.addEventListener("click", () => {
  chosen = [];
  show();
  form.elements.files.focus();
});
form.addEventListener("submit", (event) => {
  if (fault()) event.preventDefault();
  sending.textContent = fault();
});
form.addEventListener("formdata", ({ formData }) => {
  for (const { path, file } of wanted()) formData.append("files", file, path);
  if (wanted().length) sending.textContent = "Sending the files. Keep this page open until they have arrived.";
});
addEventListener("pageshow", () => (sending.textContent = ""));
zone.classList.add("collecting");
hint.hidden = false;
