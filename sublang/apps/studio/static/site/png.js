// The PNG of a map, which the browser draws from its SVG. Typst would have to be fetched first.

const ZOOM = 2; // That of `sublang render`.

export async function pngOf(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth * ZOOM, image.naturalHeight * ZOOM);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
