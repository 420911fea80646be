package engine

import (
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"
)

// A File is an attachment of a message or a result. Type is its media type.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data,omitzero"`
}

// A FileRef stands for a stored file in the log. [Engine.File] returns its content.
type FileRef struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
	Size int    `json:"size"`
}

// FileKind is how a model reads a file.
type FileKind string

// The kinds of file.
const (
	FileText  FileKind = "text"
	FileImage FileKind = "image"
	FilePDF   FileKind = "pdf"
	FileOther FileKind = "other"
)

// KindOfFile classifies a media type. SVG and HTML are text, never images or pages.
func KindOfFile(mediaType string) FileKind {
	switch mediaType {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return FileImage
	case "application/pdf":
		return FilePDF
	case "application/json", "application/xml", "application/yaml", "application/javascript":
		return FileText
	}
	if strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "+json") || strings.HasSuffix(mediaType, "+xml") {
		return FileText
	}
	return FileOther
}

// trueType returns the media type that the content bears out. A mislabelled
// image would make a model API refuse every later request of the thread.
func (f File) trueType() string {
	declared, _, _ := mime.ParseMediaType(f.Type)
	if len(declared) > maxNameBytes {
		declared = ""
	}
	sniffed, _, _ := mime.ParseMediaType(http.DetectContentType(f.Data))
	found, claimed := KindOfFile(sniffed), KindOfFile(declared)
	switch {
	case found == FileImage || found == FilePDF:
		return sniffed
	case utf8.Valid(f.Data) && claimed == FileText:
		return declared
	case utf8.Valid(f.Data) && found == FileText:
		return "text/plain"
	case claimed == FileOther && declared != "":
		return declared
	default:
		return "application/octet-stream"
	}
}
