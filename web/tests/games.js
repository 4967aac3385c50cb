// Games that the tests share.

export const link = (turns) => `#game=connect6&size=19&rules=standard&turns=${turns}`;

// About even, so that its analysis goes on.
export const OPENING = link("j10.i11k11.j11i13");

// Black, to play, has three open threes, and no four.
export const FORCED_WIN = link("j10.a1c1.k10l10.s1q1.j11j12.a19c19.k11l12.s19q19");

// At turn 6 White leaves Black's four open, and Black makes six.
export const LOST_BY_A_BLUNDER = "1.j10 2.i11k11 3.k9j9 4.j11l8 5.i9h9 6.a1c1 7.g9f9";

export const MARKUP = "<img src=x onerror=window.ran=1>";
