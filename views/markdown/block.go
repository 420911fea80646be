package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// autoDir goes on outermost blocks only: a browser that looks for an element's
// direction skips the descendants that have their own.
const autoDir = ` dir="auto"`

// A builder turns Markdown into nodes. Every tag and attribute name in the output is one of its constants.
type builder struct {
	highlighter *highlighter // nil for none
	// outline holds the source levels of the headings that the next one may fall under.
	outline []int

	source    []byte
	linkBytes int  // spent on addresses and titles
	inCode    bool // the last block was code
}

func (b *builder) document(source string) []*node {
	if isPlain(source) {
		return []*node{element("p", autoDir, &node{text: strings.TrimRight(source, " ")})}
	}
	b.source = []byte(source)
	doc := parse(text.NewReader(b.source), parser.NewContext())
	if doc == nil {
		return []*node{element("p", autoDir+` class="plain"`, &node{text: source})}
	}
	return b.blocks(doc, autoDir)
}

func (b *builder) blocks(parent ast.Node, attrs string) (out []*node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if block := b.block(n, attrs); block != nil {
			out = append(out, block)
		}
	}
	return out
}

func (b *builder) block(n ast.Node, attrs string) *node {
	b.inCode = false
	switch n := n.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if n.HasChildren() {
			return element("p", attrs, b.inlines(n, 0, false)...)
		}
	case *ast.Heading:
		return b.heading(n, attrs)
	case *ast.ThematicBreak:
		return element("hr", "")
	case *ast.Blockquote:
		return element("blockquote", attrs, b.blocks(n, "")...)
	case *ast.List:
		if !n.IsOrdered() {
			return element("ul", attrs, b.blocks(n, "")...)
		}
		if n.Start != 1 {
			attrs += attr("start", strconv.Itoa(n.Start))
		}
		return element("ol", attrs, b.blocks(n, "")...)
	case *ast.ListItem:
		return b.item(n)
	case *ast.CodeBlock:
		return b.code(n, "")
	case *ast.FencedCodeBlock:
		return b.code(n, languageName(string(n.Language(b.source))))
	case *gfm.Table:
		return b.table(n, attrs)
	}
	return nil
}

func (b *builder) heading(n *ast.Heading, attrs string) *node {
	h := element("p", attrs, b.inlines(n, 0, false)...)
	if h.blank() {
		return h
	}
	above, _ := slices.BinarySearch(b.outline, n.Level)
	b.outline = append(b.outline[:above:above], n.Level)
	h.tag = "h" + strconv.Itoa(min(above+2, 6))
	h.attrs += attr("class", "h"+strconv.Itoa(n.Level))
	return h
}

// item looks the same in tight and loose lists, since a list can turn loose long after the item was sent.
func (b *builder) item(n *ast.ListItem) *node {
	li := element("li", "", b.blocks(n, "")...)
	if len(li.children) == 0 || li.children[0].tag != "p" {
		return li
	}
	first := li.children[0]
	box, isTask := n.FirstChild().FirstChild().(*gfm.TaskCheckBox)
	if !isTask {
		li.children = append(first.children, li.children[1:]...)
		return li
	}
	input := element("input", ` type="checkbox" disabled`)
	if box.IsChecked {
		input.attrs += " checked"
	}
	if first.blank() {
		input.attrs += ` aria-label="…"`
	}
	li.attrs = ` class="task"`
	li.children[0] = element("label", "", append([]*node{input, {text: " "}}, first.children...)...)
	return li
}

func (b *builder) code(n ast.Node, language string) *node {
	b.inCode = true
	source := strings.TrimSuffix(string(n.Lines().Value(b.source)), "\n")
	code := element("code", "", b.highlighter.highlight(language, source)...)
	return element("div", ` class="code"`+attr("data-lang", language), element("pre", ` dir="ltr" tabindex="0"`, code))
}

// languageName returns the name at the start of a fence's info, such as go for "Go:main.go".
func languageName(info string) string {
	info = strings.ToLower(info[:min(len(info), 24)])
	rest := strings.TrimLeft(info, "abcdefghijklmnopqrstuvwxyz0123456789+#-_")
	return info[:len(info)-len(rest)]
}

func (b *builder) table(n *gfm.Table, attrs string) *node {
	head, body := element("thead", "", b.row(n.FirstChild(), "th")), element("tbody", "")
	for row := n.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		body.children = append(body.children, b.row(row, "td"))
	}
	return element("div", attrs+` class="table" tabindex="0"`, element("table", "", head, body))
}

func (b *builder) row(n ast.Node, tag string) *node {
	tr, cell := element("tr", ""), n.FirstChild()
	for _, alignment := range n.Parent().(*gfm.Table).Alignments {
		td := element(tag, "", b.inlines(cell, 0, false)...)
		if td.blank() {
			td.tag = "td" // a header must have a name
		}
		if alignment != gfm.AlignNone {
			td.attrs = attr("align", alignment.String())
		}
		tr.children, cell = append(tr.children, td), cell.NextSibling()
	}
	return tr
}
