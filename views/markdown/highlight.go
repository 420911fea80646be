package markdown

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
)

// Code past these bounds is shown without colours.
const (
	maxHighlightBytes = 32 << 10               // of one block
	maxHighlightTime  = 300 * time.Millisecond // for one message; chroma's patterns can backtrack
)

//go:embed vendor/*.xml
var languages embed.FS

// lexers stands in for chroma's own registry, which reads hundreds of definitions
// as the program starts. A language's rules are compiled when it is first used.
var lexers = sync.OnceValue(func() *chroma.LexerRegistry {
	registry := chroma.NewLexerRegistry()
	names, _ := fs.Glob(languages, "vendor/*.xml") // the pattern is valid
	for _, name := range names {
		registry.Register(chroma.MustNewXMLLexer(languages, name))
	}
	return registry
})

// A highlighter colours the code of one message. A nil one colours nothing.
type highlighter struct{ spent time.Duration }

func (h *highlighter) highlight(language, code string) []*node {
	if code == "" {
		return nil
	}
	if h != nil && language != "" && len(code) <= maxHighlightBytes && h.spent < maxHighlightTime {
		if nodes := h.tokens(language, code); nodes != nil {
			return nodes
		}
	}
	return []*node{{text: code}}
}

// tokens returns nil if it cannot colour the code.
func (h *highlighter) tokens(language, code string) (nodes []*node) {
	start := time.Now()
	defer func() {
		h.spent += time.Since(start)
		if recover() != nil { // chroma's way to report a lexer that lost its state
			nodes = nil
		}
	}()
	lexer := lexers().Get(language)
	if lexer == nil {
		return nil
	}
	next, err := lexer.Tokenise(nil, code+"\n")
	if err != nil {
		return nil
	}
	start = time.Now() // compiling the rules is not this message's cost

	// The text is cut from code, not taken from tokens, so that a lexer cannot change it.
	class, from, to := "", 0, 0
	flush := func(nextClass string) {
		if n := (&node{text: code[from:to]}); from < to && class == "" {
			nodes = append(nodes, n)
		} else if from < to {
			nodes = append(nodes, element("span", attr("class", class), n))
		}
		class, from = nextClass, to
	}
	for to < len(code) && h.spent+time.Since(start) < maxHighlightTime {
		token := next()
		value := token.Value[:min(len(token.Value), len(code)-to)]
		if token == chroma.EOF || !strings.HasPrefix(code[to:], value) {
			break
		}
		if c := classOf(token.Type); c != class {
			flush(c)
		}
		to += len(value)
	}
	flush("")
	to = len(code)
	flush("")
	return nodes
}

func classOf(t chroma.TokenType) string {
	switch t {
	case chroma.KeywordType, chroma.NameClass, chroma.NameBuiltin, chroma.NameException:
		return "t"
	case chroma.KeywordConstant, chroma.NameConstant:
		return "n"
	case chroma.NameTag, chroma.OperatorWord, chroma.CommentPreproc:
		return "k"
	case chroma.NameFunction, chroma.NameAttribute, chroma.NameDecorator, chroma.NameProperty:
		return "f"
	case chroma.GenericInserted:
		return "i"
	case chroma.GenericDeleted:
		return "d"
	}
	switch {
	case t.InCategory(chroma.Keyword):
		return "k"
	case t.InCategory(chroma.Comment):
		return "c"
	case t.InSubCategory(chroma.LiteralString):
		return "s"
	case t.InSubCategory(chroma.LiteralNumber):
		return "n"
	}
	return ""
}
