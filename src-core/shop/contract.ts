import type { Parameter } from '../document/parameter';
import type { LengthUnit } from '../document/units';
import type { Recommendation } from '../fit';
import type { ShowName } from '../motion/show-names';

// What the shop's page and its server say to each other. The thin client reads this, so it imports types alone.

/** From the innermost out. A `whole` garment is worn alone; of the others, one of each. */
export const places = ['bottom', 'top', 'whole'] as const;
export type Place = (typeof places)[number];

export const shopperTapes = ['stature', 'chest', 'waist', 'hip', 'crotchHeight'] as const;
export type ShopperTape = (typeof shopperTapes)[number];

export const MADE_TO_MEASURE = 'Made to measure';
/** The longer side of the JPEG picture that a shopper's photo is reduced to. */
export const PHOTO_SIDE = 1024;

export interface ListedItem {
  id: string;
  name: string;
  description?: string;
  price?: string;
  place: Place;
  /** The design of ours whose picture stands for it, unless it has a `picture`. */
  design?: string;
  picture?: string;
  /** From the smallest up; none if it comes in one size. */
  sizes: string[];
  madeToMeasure: boolean;
  sliders: Parameter[];
  /** The first fabric and the first colour are the usual ones. */
  fabrics: { name: string; label: string }[];
  colours: string[];
}

/** All that a shopper may choose as an item's size. */
export const sizeChoices = ({ sizes, madeToMeasure }: ListedItem): string[] =>
  madeToMeasure ? [...sizes, MADE_TO_MEASURE] : sizes;

export interface Listing {
  name: string;
  accent?: string;
  theme: 'light' | 'dark';
  unit: LengthUnit;
  /** Whether the server simulates and draws. */
  remote: boolean;
  /** Whether shoppers may take the cutting patterns. */
  patterns: boolean;
  /** Of the server's pictures, and of every movie. */
  picture: { width: number; height: number };
  movieSeconds: number;
  /** The origins that may embed the page, and talk to it. */
  embedders: string[];
  tapes: (Parameter & { name: ShopperTape })[];
  /** The tapes of the figures that shoppers start from. */
  usual: Record<Order['body']['sex'], Record<ShopperTape, number>>;
  items: ListedItem[];
}

export interface Choice {
  item: string;
  /** Absent where the item has one size. */
  size?: string;
  values: Record<string, number>;
  fabric: string;
  colour: string;
}

/** All that a shopper has said, but for the photo. */
export interface Order {
  body: { sex: 'female' | 'male'; tapes: Partial<Record<ShopperTape, number>>; skinTone?: number };
  garments: Choice[];
}

/** What is read off a dressed figure. */
export interface Reading {
  tapes: Partial<Record<ShopperTape, number>>;
  /** For each item that is worn. */
  fits: Record<string, { label: string; ease: number; feel: string }[]>;
}

export type Advice = Recommendation;

export const lookViews = ['three-quarter', 'left', 'back'] as const;

export type Errand =
  | { kind: 'look' }
  | { kind: 'movie'; show: Exclude<ShowName, 'stand'> }
  | { kind: 'advice'; item: string }
  | { kind: 'pattern'; item: string };

export interface JobRequest {
  errand: Errand;
  order: Order;
  /** A JPEG file in base 64. */
  photo?: string;
  /** An earlier job of this shopper's, whose drapes may serve again. */
  after?: string;
}

export interface JobFacts {
  reading?: Reading;
  advice?: Advice;
}

export interface JobStatus extends JobFacts {
  /** Whoever knows it can read the job. Nothing lists it. */
  id: string;
  state: 'waiting' | 'working' | 'done' | 'failed';
  /** How many jobs come before it. */
  ahead: number;
  progress: number;
  files: string[];
  error?: { place: string; reason: string };
}

/** What the server asks of the page that works for it. Files are in base 64. */
export interface Workload extends Omit<JobRequest, 'after'> {
  listing: Listing;
  /** A project whose wardrobe has the garments of the order. */
  stock: string;
  /** A project in which the order's garments are sewn already, if perhaps in other colours. */
  dressed?: string;
}

export interface WorkDone extends JobFacts {
  files: Record<string, string>;
  dressed?: string;
}
