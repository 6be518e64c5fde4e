// Bars that start on the screen and end near the rejection box. One that should go is red.
include "common/stage.inc"

// Two bars to each side: one ends `margin` pixels inside the box of that ratio, one as far outside.
void probe_box(int ratio, int margin)
{
    for (int out = 0; out < 2; out++) {
        int x = 160 * ratio + (out ? margin : -margin), y = 120 * ratio + (out ? margin : -margin);
        int across = 50 * out;
        GXColor drawn = out ? RED : GREEN, shown = out ? BLACK : GREEN;
        bar(160 - x, 75 + across, 100, 115 + across, drawn);
        bar(220, 75 + across, 160 + x, 115 + across, drawn);
        bar(115 + across, 120 - y, 155 + across, 60, drawn);
        bar(115 + across, 180, 155 + across, 120 + y, drawn);
        expect rect 0, 78 + across, 96, 34 = shown
        expect rect 224, 78 + across, 96, 34 = shown
        expect rect 118 + across, 0, 34, 56 = shown
        expect rect 118 + across, 184, 34, 56 = shown
    }
}

// Five rows and five columns. ROW and COLUMN are parts that any bar in them covers.
#define ROW(n) 150, 19 + 44 * (n), 20, 26
#define COLUMN(n) 35 + 56 * (n), 110, 26, 20

void row(int n, int x0, int x1, GXColor c) { bar(x0, 16 + 44 * n, x1, 48 + 44 * n, c); }
void column(int n, int y0, int y1, GXColor c) { bar(32 + 56 * n, y0, 64 + 56 * n, y1, c); }
