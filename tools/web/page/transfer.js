// The dialog that downloads and uploads saves and settings, as the desktop program's files.

import { element } from "./document.js";

/** @import { Engine } from "./engine.js" */
/** @import { PlayerFiles } from "./storage.js" */

const RANKS = "ranks.dat";
/** Its first bytes. */
const RANKS_MAGIC = "MODE13R\x01";
const SETTINGS = "settings.toml";
/** The saves by slot, and then the rest. The game has these names in capitals. */
const FILE_NAMES = [
  "quick.sav",
  ...[1, 2, 3, 4, 5, 6, 7].map((slot) => `${slot}.sav`),
  "auto.sav",
  RANKS,
  SETTINGS,
];
const MOST_UPLOAD_MIB = 64;

/**
 * A text as UTF-8 with no byte order mark. Windows may have saved it as UTF-16.
 * @param {Uint8Array} bytes
 */
function asUtf8(bytes) {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0];
  return new TextEncoder().encode(new TextDecoder(encoding).decode(bytes));
}

/**
 * Checks a file and keeps it under one of `FILE_NAMES`. The result says what came of that.
 * @param {File} file
 * @param {string} name
 * @param {Engine} engine
 * @param {PlayerFiles} files
 */
async function upload(file, name, engine, files) {
  const refusal = `${file.name} was not taken:`;
  if (file.size > MOST_UPLOAD_MIB << 20) return `${refusal} it has over ${MOST_UPLOAD_MIB} MiB.`;
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return `${refusal} it cannot be read.`;

  const stored = name.toUpperCase();
  const bytes = name === SETTINGS ? asUtf8(new Uint8Array(buffer)) : new Uint8Array(buffer);
  if (name === RANKS && String.fromCharCode(...bytes.slice(0, 8)) !== RANKS_MAGIC) {
    return `${refusal} this is not a file of ranks.`;
  }
  const isTaken = files.tryOut(stored, bytes, () =>
    name === SETTINGS
      ? engine.call.reload_settings()
      : name === RANKS || engine.call.check_slot(FILE_NAMES.indexOf(name)),
  );
  const remark = engine.takeAnswer().replace(`${stored}: `, "");
  if (!isTaken) return `${refusal} ${remark}`;
  const fault = files.write(stored, bytes) ?? "";
  return `${file.name} was taken as ${name}${remark ? `, but ${remark}` : "."} ${fault}`.trim();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Engine} engine
 * @param {PlayerFiles} files
 */
export function offerFiles(engine, files) {
  const dialog = element("#files", HTMLDialogElement);
  const outcome = element("#outcome", HTMLElement);
  const template = element("#file-row", HTMLTemplateElement);

  const refreshers = FILE_NAMES.map((name) => {
    const row = document.importNode(template.content, true);
    const downloader = element(".download", HTMLButtonElement, row);
    const uploader = element(".upload", HTMLButtonElement, row);
    const chooser = element("input", HTMLInputElement, row);
    element("th", HTMLElement, row).textContent = name;
    element("#file-list", HTMLElement).append(row);

    const refresh = () => {
      downloader.disabled = !files.read(name.toUpperCase());
      uploader.textContent = downloader.disabled ? "Upload…" : "Replace…";
    };
    downloader.addEventListener("click", () => {
      const bytes = files.read(name.toUpperCase());
      if (bytes) download(name, bytes);
    });
    uploader.addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const file = chooser.files?.[0];
      if (file) outcome.textContent = await upload(file, name, engine, files);
      chooser.value = "";
      refresh();
      outcome.scrollIntoView({ block: "nearest" });
    });
    return refresh;
  });

  const opener = element("#open-files", HTMLButtonElement);
  opener.addEventListener("click", () => {
    for (const refresh of refreshers) refresh();
    outcome.textContent = "";
    // The focus must not come back to it, or Enter would open the dialog again.
    opener.blur();
    dialog.showModal();
  });
}
