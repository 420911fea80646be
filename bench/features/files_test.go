package features

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/errand-chat/errand/engine"
)

// picture is noise behind a PNG's signature: like a real one, it does not compress.
func picture(kB int) []engine.File {
	data := make([]byte, kB*1000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	copy(data, "\x89PNG\r\n\x1a\n")
	return []engine.File{{Name: "scene.png", Type: "image/png", Data: data}}
}

// photo is a real JPEG, with sides of 3 to 2. From 3 megapixels on it has to be scaled.
func photo(megapixels int) []engine.File {
	height := int(math.Sqrt(float64(megapixels) * 1e6 / 1.5))
	planes := image.NewYCbCr(image.Rect(0, 0, height*3/2, height), image.YCbCrSubsampleRatio420)
	for i := range planes.Y {
		planes.Y[i] = byte((i%planes.YStride + i/planes.YStride) / 3 % 256)
	}
	for i := range planes.Cb {
		planes.Cb[i], planes.Cr[i] = 110, 140
	}
	var out bytes.Buffer
	_ = jpeg.Encode(&out, planes, nil) // a buffer takes every write
	return []engine.File{{Name: "lamp.jpg", Type: "image/jpeg", Data: out.Bytes()}}
}

// spreadsheet is a CSV file in Windows-1252 that does not say so, as Excel saves it.
func spreadsheet(kB int) []engine.File {
	return []engine.File{{Name: "lamps.csv", Type: "text/csv", Data: repeated("%d,Caf\xe9 M\xfcller,a brass lamp,12.50 \x80\r\n", kB*1000)}}
}
