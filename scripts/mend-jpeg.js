// jpeg-js 0.4.4 reads past the end of a scan of one channel whose last restart interval is short,
// and so refuses sound progressive and grey JPEGs. It is bundled, so that it can be mended here.
// image-in-browser has the same fault. pdf.js has not, but it is four times the size, sets a global,
// and takes a file that is cut off for a whole one.
const LOOP = 'n < resetInterval;';

/** A plugin for Rolldown and Vite. */
export const mendJpeg = {
  name: 'mend-jpeg',
  transform: {
    filter: { id: /jpeg-js[\\/]lib[\\/]decoder\.js$/ },
    handler(code) {
      if (!code.includes(LOOP)) throw new Error('jpeg-js has changed: is this mend still needed?');
      return { code: code.replace(LOOP, 'n < resetInterval && mcu < mcuExpected;'), map: null };
    },
  },
};
