/** The keys that scripts and speech add to a character's `face`. All are optional. */
export const speechKeys = {};
