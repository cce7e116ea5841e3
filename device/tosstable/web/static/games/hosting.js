// The seats of a room that this tab opened. They outlast a reload, and are never sent to anyone else.

export const keepSeats = (room, seats) => sessionStorage.setItem(`room ${room}`, JSON.stringify(seats));

/** By seat: `{key, link, qr, here}`. Null if another tab opened the room. */
export const keptSeats = (room) => JSON.parse(sessionStorage.getItem(`room ${room}`));
