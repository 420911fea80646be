package markdown

import (
	"bufio"
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// A phrase collects inline nodes, joining texts that touch.
type phrase struct {
	nodes []*node
	text  strings.Builder
}

func (p *phrase) add(n *node) { p.nodes = append(p.finish(), n) }

func (p *phrase) finish() []*node {
	if p.text.Len() > 0 {
		p.nodes = append(p.nodes, &node{text: p.text.String()})
		p.text.Reset()
	}
	return p.nodes
}

func (b *builder) inlines(parent ast.Node, depth int, inLink bool) []*node {
	var p phrase
	b.addInlines(&p, parent, depth, inLink)
	return p.finish()
}

func (b *builder) addInlines(p *phrase, parent ast.Node, depth int, inLink bool) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			b.addText(p, n)
		case *ast.CodeSpan:
			b.wrap(p, "code", n, depth, inLink)
		case *ast.Emphasis:
			b.wrap(p, [...]string{1: "em", 2: "strong"}[n.Level], n, depth, inLink)
		case *gfm.Strikethrough:
			b.wrap(p, "del", n, depth, inLink)
		case *ast.Link:
			b.link(p, n, n.Destination, n.Title, depth, inLink)
		case *ast.Image:
			b.link(p, n, n.Destination, n.Title, depth, inLink)
		case *ast.AutoLink:
			address, label := n.URL(b.source), string(n.Label(b.source))
			if n.AutoLinkType == ast.AutoLinkEmail {
				address = append([]byte("mailto:"), address...)
			}
			if attrs := linkAttrs(util.URLEscape(address, false), nil); attrs != "" && !inLink {
				p.add(element("a", attrs, &node{text: label}))
			} else if bytes.HasPrefix(b.source[n.Pos():], []byte("<"+label+">")) {
				p.text.WriteString("<" + label + ">") // as likely a tag, such as <svg:rect>
			} else {
				p.text.WriteString(label)
			}
		}
	}
}

func (b *builder) addText(p *phrase, n *ast.Text) {
	value := n.Segment.Value(b.source)
	if n.IsRaw() {
		p.text.WriteString(strings.ReplaceAll(string(value), "\n", " "))
		return
	}
	p.text.WriteString(unescape(value))
	if n.SoftLineBreak() || n.HardLineBreak() {
		p.add(element("br", ""))
	}
}

func (b *builder) wrap(p *phrase, tag string, n ast.Node, depth int, inLink bool) {
	if depth >= maxDepth {
		b.addInlines(p, n, depth, inLink)
		return
	}
	p.add(element(tag, "", b.inlines(n, depth+1, inLink)...))
}

// link adds a link or an image as a link, or only its label where no link may be.
func (b *builder) link(p *phrase, n ast.Node, destination, title []byte, depth int, inLink bool) {
	attrs := ""
	if !inLink && b.affordLink(len(destination)+len(title)) {
		attrs = linkAttrs(util.URLEscape(destination, true), title)
	}
	if attrs == "" {
		b.addInlines(p, n, depth, inLink)
		return
	}
	a := element("a", attrs, b.inlines(n, depth+1, true)...)
	if a.blank() {
		a.children = []*node{{text: string(destination)}}
	}
	p.add(a)
}

// affordLink stops one long definition from being copied into any number of links.
func (b *builder) affordLink(size int) bool {
	b.linkBytes = min(b.linkBytes+size, maxScanned)
	return b.linkBytes <= 4*len(b.source)+64<<10
}

// linkAttrs returns "" for an address that is not allowed.
func linkAttrs(address, title []byte) string {
	if !slices.ContainsFunc([]string{"https://", "http://", "mailto:"}, func(scheme string) bool {
		return len(address) > len(scheme) && strings.EqualFold(string(address[:len(scheme)]), scheme)
	}) {
		return ""
	}
	attrs := attr("href", string(address)) + ` target="_blank" rel="noopener noreferrer"`
	if len(title) > 0 {
		attrs += attr("title", unescape(title))
	}
	return attrs
}

// unescape resolves backslashes and character references. goldmark does both
// in one pass, as it must be done, only on the way to HTML.
func unescape(source []byte) string {
	if !bytes.ContainsAny(source, `\&`) {
		return string(source)
	}
	var out strings.Builder
	w := bufio.NewWriterSize(&out, 64)
	goldhtml.DefaultWriter.Write(w, source)
	w.Flush()
	return html.UnescapeString(out.String())
}
