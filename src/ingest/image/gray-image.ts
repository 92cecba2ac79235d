/** Eight bits a pixel, row by row from the top; 0 is black. */
export interface GrayImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}
