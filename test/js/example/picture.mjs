// The picture that Vulkan would draw for examples/sprites, worked out from its numbers.
import assert from 'node:assert/strict';

const [WIDTH, HEIGHT] = [384, 128];
const [RED, GREEN, BLUE, WHITE, BLACK] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255], [0, 0, 0]];
// From the top left. Each sprite has four quarters, in reading order.
const SPRITES = [
  { left: 16, top: 16, width: 96, height: 96, quarters: [RED, GREEN, BLUE, WHITE] },
  { left: 144, top: 16, width: 96, height: 96, quarters: [BLUE, RED, WHITE, GREEN] },
  { left: 272, top: 16, width: 96, height: 48, quarters: [RED, [0, 153, 0], [0, 0, 51], [255, 153, 51]] },
];

function colorAt(x, y) {
  for (const { left, top, width, height, quarters } of SPRITES) {
    const [column, row] = [(x - left) / width, (y - top) / height].map((part) => Math.floor(2 * part));
    if ([column, row].every((half) => half === 0 || half === 1)) return quarters[2 * row + column];
  }
  return BLACK;
}

// Compares every RGBA pixel. `change` gives the colour of an edited shader.
export function assertPicture(pixels, change = (color) => color) {
  assert.equal(pixels.length, 4 * WIDTH * HEIGHT);
  for (let index = 0; index < WIDTH * HEIGHT; index++) {
    const [x, y] = [index % WIDTH, Math.floor(index / WIDTH)];
    assert.equal(`${x}, ${y}: ${pixels.subarray(4 * index, 4 * index + 4).join()}`, `${x}, ${y}: ${change(colorAt(x, y))},255`);
  }
}
