import { createPinia, setActivePinia } from 'pinia';

/** Active from the first import, so that code outside components can use the stores too. */
export const pinia = createPinia();
setActivePinia(pinia);
