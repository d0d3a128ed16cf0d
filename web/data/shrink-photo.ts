// The most that the server can be set to keep.
const LONGER_SIDE = 2048;
const SMALL_ENOUGH_BYTES = 700_000;

/** A phone's photo is several megabytes, which a poor connection may never get through. */
export async function shrinkPhoto(file: File): Promise<Blob> {
  if (file.size <= SMALL_ENOUGH_BYTES) return file;
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(1, LONGER_SIDE / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
    const surface = canvas.getContext("2d");
    if (!surface) return file;
    // JPEG would turn a transparent background black.
    surface.fillStyle = "#fff";
    surface.fillRect(0, 0, canvas.width, canvas.height);
    surface.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    const smaller = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    return smaller.size < file.size ? smaller : file;
  } catch {
    // The server reads more kinds of photo than a browser does, and says why if it cannot.
    return file;
  }
}
