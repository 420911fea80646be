package httptools

import (
	"strings"

	"golang.org/x/net/html"
)

// isErrorPage reports whether a refusal is a whole HTML document, as a framework or a proxy sends.
// The content type does not tell: Flask and Express call any string text/html.
func isErrorPage(body string) bool {
	lower := strings.ToLower(body)
	return strings.HasPrefix(lower, "<!doctype html") || strings.HasPrefix(lower, "<html")
}

// wordsOfPage returns the text of a page's body, on one line.
func wordsOfPage(page string) string {
	var words []string
	tokens := html.NewTokenizer(strings.NewReader(page))
	unseen := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		token := tokens.Token()
		if kind == html.TextToken && !unseen {
			words = append(words, strings.Fields(token.Data)...)
		}
		// Each of these holds a single text token.
		unseen = kind == html.StartTagToken && (token.Data == "script" || token.Data == "style" || token.Data == "title")
	}
	return strings.Join(words, " ")
}
