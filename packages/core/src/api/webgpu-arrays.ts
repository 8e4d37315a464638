/** The longest array of resources that WebGPU gets. It has no such arrays, so each element takes a binding. */
export const MOST_RESOURCE_ELEMENTS = 64
