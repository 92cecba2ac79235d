export const HOCR = `<!DOCTYPE html><html><body><div class='ocr_page' title='image "a;b.png"; bbox 0 0 1000 2000'>
  <span class='ocr_header' title='bbox 100 200 500 240'><span class='ocrx_word' title='bbox 100 200 300 240; x_wconf 71'><b>R&amp;D</b></span>
  <span class='ocrx_word' title='bbox 320 210 500 240; x_wconf 96'>5&#181;A</span></span></div></body></html>`;
export const ALTO = `<?xml version="1.0"?><a:alto xmlns:a="urn:alto"><a:Layout><a:Page WIDTH="1000" HEIGHT="2000"><a:TextLine>
  <a:String CONTENT="R&amp;D" HPOS="100" VPOS="200" WIDTH="200" HEIGHT="40" WC="0.71"/><a:SP/>
  <a:String CONTENT="5µA" HPOS="320" VPOS="210" WIDTH="180" HEIGHT="30"/></a:TextLine></a:Page></a:Layout></a:alto>`;
export const pageXml = (region) =>
  `<PcGts><Page imageWidth="1000" imageHeight="2000"><TextRegion>${region}</TextRegion></Page></PcGts>`;
export const LINE =
  '<Coords points="100,200 500,200 500,240 100,240"/><TextEquiv conf="0.71"><Unicode>R&amp;D 5µA</Unicode></TextEquiv>';
export const TRANSCRIPTS = [
  ['hOCR', HOCR],
  ['ALTO', ALTO],
  ['PAGE', pageXml(`<TextLine>${LINE}</TextLine>`)],
];
