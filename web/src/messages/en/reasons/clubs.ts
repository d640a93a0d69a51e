export const clubs = {};
