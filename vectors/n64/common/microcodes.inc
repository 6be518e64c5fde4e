// Stand-ins for microcodes, for gsSPLoadUcodeL. goldpipe and high-level backends know a microcode by
// the name in its data, so that is all that these hold. A backend that runs real microcode needs its
// own arrays of these names.
#define gsSPLoadUcodeL(name) gsSPLoadUcode(name, name)

#if F3DEX_GBI_2
const char gspF3DEX2_fifo[2048] = "RSP Gfx ucode F3DEX       fifo 2.08";
const char gspF3DEX2_NoN_fifo[2048] = "RSP Gfx ucode F3DEX.NoN   fifo 2.08";
const char gspF3DEX2_Rej_fifo[2048] = "RSP Gfx ucode F3DEX.Rej   fifo 2.08";
const char gspF3DLX2_Rej_fifo[2048] = "RSP Gfx ucode F3DLX.Rej   fifo 2.08";
const char gspL3DEX2_fifo[2048] = "RSP Gfx ucode L3DEX       fifo 2.08";
const char gspF3DZEX2_fifo[2048] = "RSP Gfx ucode F3DZEX      fifo 2.08J";
const char gspF3DZEX2_NoN_fifo[2048] = "RSP Gfx ucode F3DZEX.NoN  fifo 2.08J";
#else
const char gspF3DEX_fifo[2048] = "RSP Gfx ucode F3DEX         1.23";
const char gspF3DEX_NoN_fifo[2048] = "RSP Gfx ucode F3DEX.NoN     1.23";
const char gspF3DLX_fifo[2048] = "RSP Gfx ucode F3DLX         1.23";
const char gspF3DLX_NoN_fifo[2048] = "RSP Gfx ucode F3DLX.NoN     1.23";
const char gspF3DLX_Rej_fifo[2048] = "RSP Gfx ucode F3DLX.Rej     1.23";
const char gspF3DLP_Rej_fifo[2048] = "RSP Gfx ucode F3DLP.Rej     1.23";
const char gspL3DEX_fifo[2048] = "RSP Gfx ucode L3DEX         1.23";
#endif
