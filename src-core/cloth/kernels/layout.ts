// The memory layout that the kernels and their TypeScript driver agree on. Both compilers read this file.
// A vector is four floats with the last one zero; a block is three such columns. Sizes are in bytes.

export const VECTOR = 16;
export const BLOCK = 48;

/** Words of the header: counts, settings, and the address of each array. */
export enum Slot {
  // Settings of the current step, as floats.
  TimeStep,
  GravityX,
  GravityY,
  GravityZ,
  WindX,
  WindY,
  WindZ,
  AirDensity,
  Floor,
  /** The sum over all steps of the colliders' largest movement. */
  ColliderTravel,
  /** The weight of the search direction in the current conjugate-gradient update. */
  Gain,
  /** How many steps ahead the self-collision search looks. */
  LookAhead,
  /** The share of the step's movement by which the membrane's linearisation lags the current positions. */
  Lag,
  /** The cloth's mean velocity. What limits a step is movement relative to that. */
  DriftX,
  DriftY,
  DriftZ,

  // Whole numbers.
  NewtonIteration,
  CollidersMoving,
  SeekCrossings,
  VertexCount,
  TriangleCount,
  PointCount,
  ChunkCount,
  CellCount,
  NodeCount,
  LinkCount,
  LinkCapacity,
  GroupCount,
  GroupCapacity,
  BranchCount,
  ColliderVertexCount,

  // A vector for each vertex.
  Start,
  Position,
  Velocity,
  Residual,
  Correction,
  Direction,
  Product,
  /** The links' share of the product, which the rows take up. */
  LinkProduct,
  /** The positions when pairs were last sought, and those to which that search looked ahead. */
  Searched,
  Ahead,
  /** Weights on the three coarse nodes of the vertex's cell, and the cell itself as a float. */
  Weights,
  Vertices,
  /** A block for each vertex: the row's sum, what links add to its diagonal, and the inverse diagonal. */
  RowSum,
  LinkDiagonal,
  Inverse,
  /** A word for each vertex: vertices that are, or will be, sewn together share a value. */
  Weld,
  /** A byte for each vertex, set near a place where cloth passes through cloth. */
  Tangled,
  /** A byte for each vertex: see `Fan`. */
  Fans,
  Zones,

  Triangles,
  Stresses,
  CornerStart,
  Corners,
  NearStart,
  NearColumns,
  NearEntries,
  /** These and the factor's blocks are kept by rows, which spares a product its shuffles. */
  NearBlocks,
  FarStart,
  FarEntries,

  /** The first cell of each chunk of work. */
  ChunkStart,
  /** A vector for each chunk of any job, for its sums and maxima. */
  ChunkResults,
  Cells,
  /** Three vectors for each cell: the residual and the product, restricted to its nodes. */
  CellResiduals,
  CellProducts,
  Nodes,
  NodeValues,
  NodeInverse,
  Envelope,
  Factor,
  EnvelopeBending,

  Points,
  /** A float for each vertex: its least distance from the colliders in the coming step. */
  Gaps,
  Middles,
  /** A byte for each point: whether it is near enough to matter, and whether it touches. */
  PointAwake,
  PointActive,
  PointResponses,
  ColliderPositions,
  ColliderMoves,
  /** From where each vertex was when it set out, to where it is going. */
  ColliderJourneys,
  ColliderTriangles,
  /** Three words for each triangle: the one across the edge that faces each corner, or -1. */
  ColliderNeighbours,
  Branches,

  Links,
  Groups,
  Clusters,
  Facets,
  FacetBounds,
  /** Two vectors for each triangle: its normals at both ends of the search. */
  Normals,
  Pairs,
  GroupLinks,
}

/** Whether the triangles around a vertex can touch one another. At the tip of a slit they always can. */
export enum Fan {
  Folded,
  Unfolded,
  SlitTip,
}

export const HEADER = 1024;
/** Words that threads contend for, each on its own cache line. */
export const CLAIM = 2048;
export const DONE = 2176;
export const JOB = 2304;
export const SLEEPERS = 2432;
/** Each thread has private scratch memory, and the heap follows the last. */
export const SCRATCH = 4096;
export const SCRATCH_SIZE = 4096;
export const MAXIMUM_THREADS = 16;
export const HEAP = SCRATCH + SCRATCH_SIZE * MAXIMUM_THREADS;

/** Triangles or contact points in one chunk of work. */
export const CHUNK = 512;

/** Floats: mass, area, self-contact thickness; then the address of its material. */
export const VERTEX = 16;
/** Floats: friction, share of gravity, damping rate, Poisson coupling; then warp, weft and shear tables. */
export const MATERIAL_TABLES = 16;
/** Intervals on each side of zero strain, spaced by the square root. Each holds strain, stress, slope and the matrix's stiffness. */
export const TABLE_INTERVALS = 128;
export const TABLE = 2 * TABLE_INTERVALS * VECTOR;

/** Three vertices and a material; weft and warp derivatives of the two edges; area. */
export const TRIANGLE = 48;
/** The weft and warp vectors; the forces on them; stiffnesses; the geometric stiffness; air drag. */
export const STRESS = 112;
/** Weft and warp derivatives of its own and the two other shape functions; triangle; two row places. */
export const CORNER = 32;
/** A neighbour's contact point, its three places in the cell's node list, and the bending weight. */
export const NEAR_ENTRY = 12;
/** A column and a bending weight. Near or far, a column is the address of its vector in `Slot.Direction`. */
export const FAR_ENTRY = 8;

/** First vertex, node count, address of the node list, address of the cell's blocks. */
export const CELL = 16;
/** First column of the node's envelope row, and the index that column zero would have. */
export const NODE = 8;

/** Where a vertex or an edge's middle meets the colliders. It begins with the edge's two ends. */
export const POINT = 128;
export const POINT_STIFFNESS = 8;
export const POINT_THICKNESS = 12;
/** Where the planes were found, and how far the point may stray before they are sought again. */
export const POINT_ANCHOR = 16;
/** A normal, and the distance along it at the anchor. */
export const POINT_PLANE = 32;
export const POINT_SECOND_DISTANCE = 48;
export const POINT_SECOND_APPROACH = 52;
export const POINT_TRIANGLE = 56;
export const POINT_GRIP = 60;
export const POINT_SECOND_NORMAL = 64;
export const POINT_CARRY = 80;
export const POINT_SLIP = 96;
/** An edge's two ends, and how near a collider must be to one of them to reach its middle. */
export const MIDDLE = 12;
/** A block of stiffness and a force. */
export const RESPONSE = 64;

/** Three vertices, then grip; a negative grip marks a surface with no inside. */
export const COLLIDER_TRIANGLE = 16;
/** Four boxes by axis, low then high, and four children: a branch, a triangle's complement, or zero. */
export const BRANCH = 112;

/** Four vertices; four weights; a normal and its stiffness; a force and the isotropic stiffness. */
export const LINK = 64;

/** Boxes at the start and the end of the search, low then high. */
export const BOUNDS = 64;
/** Three vertices, then bits for the vertices (0-2) and edges (3-5) that this triangle answers for, then its index. */
export const FACET = 16;
export const MAXIMUM_CLUSTER = 32;
export const CLUSTER = 112;
export const CLUSTER_CONE = 64;
export const CLUSTER_FIRST = 80;
export const CLUSTER_END = 84;
export const CLUSTER_NEIGHBOURS = 88;
export const CLUSTER_NEIGHBOURS_END = 92;
/** Set near the tip of a slit, whose sides can overlap while facing the same way. */
export const CLUSTER_SLIT = 96;
export const GROUP = 80;
export const GROUP_FIRST = 64;
export const GROUP_END = 68;
export const GROUP_PAIRS = 72;
export const GROUP_LINKS = 76;
/** Four vertices: a vertex and a triangle, or two edges if the first is negative (its complement). */
export const PAIR = 16;
