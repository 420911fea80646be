package stored

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/store"
)

// minCompressedBytes is the size below which a file saves too little to pay for setting up a compressor.
const minCompressedBytes = 2 << 10

// A fileHeader is the line of JSON before a file's content.
type fileHeader struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Gzip bool   `json:"gzip,omitzero"`
}

func blobOf(b state.Blob) store.Blob {
	header := fileHeader{Name: b.Name, Type: b.Type, Gzip: b.Compress && len(b.Data) >= minCompressedBytes}
	content := b.Data
	if header.Gzip {
		content = compress(content)
	}
	line := append(jsonvalue.Encode(header), '\n')
	return store.Blob{ID: b.ID, Data: append(line, content...)}
}

// ReadFile returns a thread's file and its blob, or [chat.ErrNotFound].
func ReadFile(ctx context.Context, s store.Store, key chat.Key, id string) (chat.File, store.Blob, error) {
	blob, err := s.Blob(ctx, key, id)
	if err != nil {
		return chat.File{}, store.Blob{}, err
	}
	var header fileHeader
	line, content, _ := bytes.Cut(blob, []byte{'\n'})
	err = jsonvalue.Decode(line, &header)
	if err == nil && header.Gzip {
		content, err = decompress(content)
	}
	if err != nil {
		return chat.File{}, store.Blob{}, chat.Errorf(chat.ErrDamaged, "a file is damaged: %v", err)
	}
	return chat.File{Name: header.Name, Type: header.Type, Data: content}, store.Blob{ID: id, Data: blob}, nil
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // the level is valid, and a buffer takes everything
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func decompress(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
