/** The atlas is square. The cap has its top right quarter, and tiles stand side by side in the other three. */
export const ATLAS_SIZE = 2048;
export const HALF = ATLAS_SIZE / 2;
export const TILE_WIDTH = ATLAS_SIZE / 16;

/** In texels from the top left. A tile's roots are at its top. */
export const CAP_CORNER = [HALF, 0];

export const tileCorner = (tile: number): number[] =>
  tile < 8 ? [tile * TILE_WIDTH, 0] : [(tile - 8) * TILE_WIDTH, HALF];
