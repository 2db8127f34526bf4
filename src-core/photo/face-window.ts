/** The square of the skin's UVs in which the face lies. */
export const FACE_WINDOW = { left: 0.75, top: 0.4, size: 0.23 };
/** The side of the picture that covers it. */
export const FACE_SIZE = 640;
/** White in that picture is this many times the skin's tone. */
export const FACE_GAIN = 2;
