// Buttons that hand what the page holds to its reader, as a file or through the clipboard.

const PNG_PIXELS_AN_INCH = 200;
const NOTICE_MILLISECONDS = 2000;

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
function button(text, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} text
 * @param {string} file
 * @param {() => string | Promise<string>} address Of the content, made only when it is asked for.
 */
function downloadButton(text, file, address) {
  const save = async () => html("a", { href: await address(), download: file }).click();
  return button(text, save, { title: `Download ${file}`, "data-file": file });
}

/**
 * @param {string} kind What the buttons call the text, such as "CSV".
 * @param {string} file
 * @param {() => string} content
 */
function textButtons(kind, file, content) {
  const label = `Copy ${kind}`;
  const copy = button(
    label,
    async () => {
      try {
        await navigator.clipboard.writeText(content());
        copy.textContent = "Copied";
      } catch {
        copy.textContent = "The browser forbids copying";
      }
      setTimeout(() => copy.replaceChildren(label), NOTICE_MILLISECONDS);
    },
    { "aria-live": "polite", "data-copy": file },
  );
  const address = () => URL.createObjectURL(new Blob([content()], { type: "application/octet-stream" }));
  return [downloadButton(`Download ${kind}`, file, address), copy];
}

/**
 * @param {string} source The address of an SVG image.
 * @param {number} inches Its width.
 */
async function pngOf(source, inches) {
  const image = html("img", { src: source });
  await image.decode();
  const width = Math.round(inches * PNG_PIXELS_AN_INCH);
  const height = Math.round((width * image.naturalHeight) / image.naturalWidth);
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png");
}
