package picture

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"golang.org/x/sync/semaphore"

	"gaborscope/engine/data/imagefile"
	"gaborscope/engine/data/imagefile/tiff"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
)

// The limits on one image. The pixel count is checked from the header, before any decoding.
const (
	MaxPixels   = 120_000_000
	MaxFileSize = 400_000_000 // bytes; also after unpacking
)

// ErrFileTooLarge is the cause given for a file above MaxFileSize.
var ErrFileTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", MaxFileSize/1_000_000)

var errNotImage = errors.New("the file is not a JPEG, PNG, HEIC, TIFF, BMP, GIF, WebP or PGM image")

// inFlight, in bytes, keeps a machine with many cores from unpacking many huge photos at once.
var (
	mostInFlight = int64(min(memory.Budget()/2, 800<<20))
	inFlight     = semaphore.NewWeighted(mostInFlight)
)

// Decode reads an image file's content. The result is upright and opaque, has
// 8 bits a channel, starts at (0, 0) and shares no memory with data.
func Decode(data []byte) (image.Image, error) {
	return decode(context.Background(), data, opaque)
}

// DecodeGrey is Decode for the brightness alone, and gives up part-way when ctx ends.
// The result's rows have no gaps between them.
func DecodeGrey(ctx context.Context, data []byte) (*image.Gray, error) {
	img, err := decode(ctx, data, func(img image.Image) image.Image { return brightness(img) })
	if err != nil {
		return nil, err
	}
	return img.(*image.Gray), nil
}

// DecodeBoth gives the results of Decode and of DecodeGrey, for the work of one. They may share memory.
func DecodeBoth(ctx context.Context, data []byte) (colour image.Image, grey *image.Gray, err error) {
	err = decodeThen(ctx, data, func(stored image.Image, turn int) {
		flat := opaque(stored)
		colour = upright(flat, turn)
		if colour.ColorModel() == flat.ColorModel() {
			grey = brightness(colour)
		} else { // converting the colours has rounded the brightness
			grey = upright(brightness(flat), turn).(*image.Gray)
		}
	})
	return colour, grey, err
}

func decode(ctx context.Context, data []byte, convert func(image.Image) image.Image) (img image.Image, err error) {
	err = decodeThen(ctx, data, func(stored image.Image, turn int) { img = upright(convert(stored), turn) })
	return img, err
}

// decodeThen hands finish the stored pixels and their EXIF orientation.
func decodeThen(ctx context.Context, data []byte, finish func(stored image.Image, turn int)) error {
	err := parallel.Guard(func() error {
		data, err := unpack(ctx, data)
		if err != nil {
			return err
		}
		stored, err := decodeStored(ctx, data)
		if err != nil {
			return err
		}
		finish(stored, orientation(data))
		return nil
	})
	if _, panicked := errors.AsType[*parallel.Panic](err); panicked {
		return errors.New("the image is damaged")
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

func unpack(ctx context.Context, data []byte) ([]byte, error) {
	if imagefile.FormatOf(data) != imagefile.Bzip2 {
		return data, nil
	}
	stream := bufio.NewReader(bzip2.NewReader(bytes.NewReader(data)))
	if head, err := stream.Peek(imagefile.HeadSize); err == nil && !imagefile.IsImage(head) {
		return nil, errNotImage
	}
	unpacked, err := io.ReadAll(io.LimitReader(interruptible{ctx, stream}, MaxFileSize+1))
	if err != nil {
		return nil, errors.New("the bzip2 file is damaged or cut short")
	}
	if len(unpacked) > MaxFileSize {
		return nil, ErrFileTooLarge
	}
	return unpacked, nil
}

// decodeStored returns the pixels as the file stores them.
func decodeStored(ctx context.Context, data []byte) (image.Image, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	kind := imagefile.FormatOf(data)
	if kind == imagefile.PNM {
		return decodePNM(data)
	}
	codec, known := codecs[kind]
	if !known {
		return nil, errNotImage
	}
	photo, err := codec.open(data)
	if errors.Is(err, tiff.ErrRaw) {
		return nil, err
	}
	if err != nil {
		return nil, codec.failure()
	}
	if err := checkSize(photo.size.X, photo.size.Y); err != nil {
		return nil, err
	}
	need := photo.size.X * photo.size.Y * photo.bytesAPixel
	if err := memory.Afford(need, "save the photo at a smaller size"); err != nil {
		return nil, err
	}
	share := min(int64(need), mostInFlight)
	if err := inFlight.Acquire(ctx, share); err != nil {
		return nil, err
	}
	defer inFlight.Release(share)
	img, err := photo.decode(ctx)
	if err != nil || img.Bounds().Empty() {
		return nil, codec.failure()
	}
	return img, nil
}

func (c codec) failure() error {
	return fmt.Errorf("the %s file is damaged, cut short or of a rare kind", c.name)
}

func checkSize(w, h int) error {
	switch {
	case w < 1 || h < 1:
		return errors.New("the image has no pixels")
	case w > MaxPixels/h:
		return fmt.Errorf("the image is %d x %d pixels, above the limit of %d megapixels", w, h, MaxPixels/1_000_000)
	}
	return nil
}

// interruptible stops a library's decoder, which knows no context, at its next read.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}
