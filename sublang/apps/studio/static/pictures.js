// A picture's pixels: reading them from a file, turning them, and undoing a photo's perspective.
// Corners are [x, y] from 0 to 1 across the picture, clockwise from the map's north-west.

import { Declined } from "./api.js";

const MOST_MEGABYTES = 50;
const MOST_MEGAPIXELS = 120;
const KEPT_SIDE = 2000; // About 30 pixels for each cell of the largest map.

export const WHOLE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

const surface = (width, height) =>
  Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");

/** A canvas of at most KEPT_SIDE pixels a side. Throws Declined. */
export async function readPicture(file) {
  const tooLarge = new Declined("picture-too-large", [MOST_MEGABYTES, MOST_MEGAPIXELS]);
  if (file.size > MOST_MEGABYTES * 1e6) throw tooLarge;
  const image = new Image();
  try {
    // Its size is known before its pixels are unpacked.
    await new Promise((onload, onerror) =>
      Object.assign(image, { onload, onerror, src: URL.createObjectURL(file) }),
    );
    if (image.width * image.height > MOST_MEGAPIXELS * 1e6) throw tooLarge;
    const bitmap = await createImageBitmap(file);
    const { width, height } = bitmap;
    const scale = Math.min(KEPT_SIDE / Math.max(width, height), 1);
    const size = [width, height].map((side) => Math.ceil(side * scale));
    const paper = Object.assign(surface(...size), {
      fillStyle: "white",
      imageSmoothingQuality: "high",
    });
    paper.fillRect(0, 0, ...size);
    paper.drawImage(bitmap, 0, 0, ...size);
    bitmap.close();
    return paper.canvas;
  } catch (error) {
    throw error === tooLarge ? error : new Declined("no-picture", file.name);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export const asBlob = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));

/** Clockwise. */
export function turned(canvas, quarters) {
  const { width, height } = canvas;
  const paper = quarters % 2 ? surface(height, width) : surface(width, height);
  paper.translate(paper.canvas.width / 2, paper.canvas.height / 2);
  paper.rotate((quarters * Math.PI) / 2);
  paper.drawImage(canvas, -width / 2, -height / 2);
  return paper.canvas;
}

/** The same points of a picture after a quarter turn, which makes another one the north-west. */
export const turnedCorners = (corners) =>
  corners.map((_, index) => corners.at(index - 1)).map(([x, y]) => [1 - y, x]);

/** Whether a flat sheet can look like this: each corner bends the same way. */
export const isConvex = (corners) =>
  corners.every(([x, y], index) => {
    const [[x0, y0], [x1, y1]] = [corners.at(index - 2), corners.at(index - 1)];
    return (x1 - x0) * (y - y1) - (y1 - y0) * (x - x1) > 0.001;
  });

/** The function from a point of the map to its point in the picture, both from 0 to 1. */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const east = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const south = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  return (u, v) => {
    const depth = east * u + south * v + 1;
    return [
      (x0 + (x1 - x0 + east * x1) * u + (x3 - x0 + south * x3) * v) / depth,
      (y0 + (y1 - y0 + east * y1) * u + (y3 - y0 + south * y3) * v) / depth,
    ];
  };
}

/** What lies between the corners, as a square canvas. */
export function straightened(canvas, corners) {
  const { width, height } = canvas;
  const from = new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer,
  );
  const side = Math.max(width, height);
  const [result, inPicture] = [new ImageData(side, side), perspective(corners)];
  const to = new Uint32Array(result.data.buffer);
  for (let row = 0; row < side; row += 1) {
    for (let column = 0; column < side; column += 1) {
      const point = inPicture((column + 0.5) / side, (row + 0.5) / side);
      const x = Math.floor(point[0] * width);
      const y = Math.floor(point[1] * height);
      if (x >= 0 && y >= 0 && x < width && y < height)
        to[row * side + column] = from[y * width + x];
    }
  }
  const paper = surface(side, side);
  paper.putImageData(result, 0, 0);
  return paper.canvas;
}
