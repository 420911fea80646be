package features

import "github.com/errand-chat/errand/engine"

// A feature is one row of the Server table.
type feature struct {
	// name is for -bench. title is for the table, and its # stands for the sizes.
	name, title string
	sizes       []int
	job         func(size int) job
}

// A job is what one cell times: a turn of script, unless it is to undo, rate, open, list or export.
type job struct {
	script script
	// past is how many turns of script the thread has beforehand. Without any, each turn has a new thread.
	past int
	// then, if set, is the turn that is timed after that past.
	then *script
	// threads is how many such threads the user has; 0 for one.
	threads int
	// fresh gives each try a new copy of the past.
	fresh bool
	// needs, if set, is what the model must have been asked for in each try: "summary" or "recall".
	needs string

	// undo is how many calls the turn makes. Taking them back is timed.
	undo int
	// rate rates the past's first answer.
	rate   bool
	open   bool
	list   *string // the search
	export string  // the format
}

func tenfold(usual int) []int { return []int{usual, 10 * usual} }

// calls is a turn in which the model makes that many calls of a tool at once.
func calls(tool string) func(int) job {
	return func(n int) job { return job{script: script{text: order(n, tool)}} }
}

// with is a plain turn with a change.
func with(change func(s *script, size int)) func(int) job {
	return func(size int) job {
		s := plain()
		change(&s, size)
		return job{script: s}
	}
}

func turnFeatures() []feature {
	return []feature{
		{"plain", "Turn with one client call", []int{1}, calls("frame")},
		{"tools", "# page tools", tenfold(10), with(func(s *script, n int) { s.text, s.page.Tools = order(1, "tool0"), pageTools(n, 300) })},
		{"schema", "Schema of # kB", tenfold(3), with(func(s *script, kB int) { s.text, s.page.Tools = order(1, "tool0"), pageTools(1, kB*1000) })},
		{"context", "Context of # kB", tenfold(6), with(func(s *script, kB int) { s.page = engine.Page{Context: records(kB)} })},
		{"result", "Result of # kB", tenfold(50), with(func(s *script, kB int) { s.output = records(kB) })},
		{"attachment", "Attached image of # kB", tenfold(200), with(func(s *script, kB int) { s.files = picture(kB) })},
		{"photo", "Attached photo of # megapixels, scaled", tenfold(3), with(func(s *script, n int) { s.files = photo(n) })},
		{"encoding", "Attached CSV of # kB in Windows-1252", tenfold(100), with(func(s *script, kB int) { s.files = spreadsheet(kB) })},
		{"screenshot", "Image result of # kB", tenfold(200), with(func(s *script, kB int) { s.outputFiles = picture(kB) })},
		{"parallel", "# parallel client calls", tenfold(10), calls("frame")},
		{"apart", "# parallel calls, each claimed apart", tenfold(10), with(func(s *script, n int) { s.text, s.claimsApart = order(n, "frame"), true })},
		{"batch", "# parallel calls, schema of 3 kB", tenfold(10), with(func(s *script, n int) { s.text, s.page.Tools = order(n, "tool0"), pageTools(1, 3000) })},
		{"server", "# parallel server calls", tenfold(10), calls("look_up")},
		{"approvals", "# approvals", tenfold(1), calls("erase")},
		{"questions", "# questions", tenfold(1), calls("ask_user")},
		{"delegates", "# delegates, each with a client call", tenfold(2), calls("delegate_scout")},
		{"prose", "Answer of # tokens, prose", tenfold(2000), calls("prose")},
		{"code", "Answer of # tokens, code", tenfold(2000), calls("code")},
		{"input", "A call's input of # kB, streamed", tenfold(100), calls("input")},
		{"repair", "A call's input of # kB, repaired", tenfold(10), calls("sloppy")},
		{"late", "Turn after # turns", tenfold(100), func(n int) job { return job{script: plain(), past: n} }},
		{"album", "Turn after 5 images of # kB", tenfold(200), func(kB int) job {
			return job{script: script{text: "Look.", files: picture(kB)}, past: 5, then: new(plain())}
		}},
	}
}

// memoryFeatures are turns that do not fit the model's window.
func memoryFeatures() []feature {
	return []feature{
		{"summary", "Turn that needs a summary of # turns of 2 kB", tenfold(50), func(n int) job {
			window := windows()[0] * n / 50
			return job{script: script{text: order(500, "prose"), window: window}, past: n, fresh: true, then: &script{text: plain().text, window: window}, needs: "summary"}
		}},
		{"recall", "Result of # kB, shortened and recalled", tenfold(100), func(kB int) job {
			return job{script: script{text: plain().text, output: records(kB), window: windows()[0]}, needs: "recall"}
		}},
	}
}

// cardFeatures are what a user does with a call's card, or its handler with the page.
func cardFeatures() []feature {
	undo := func(calls int, output []byte) job {
		return job{script: script{text: order(calls, "frame"), output: output, extras: extras{undoable: true}}, undo: calls}
	}
	return []feature{
		{"navigation", "Navigation to a page with # tools", tenfold(10), with(func(s *script, n int) {
			s.page.Place = &engine.Place{ID: "list", Tab: "only"}
			s.navigatesTo = &engine.Page{Place: &engine.Place{ID: "record", Tab: "only"}, Tools: pageTools(n, 300)}
		})},
		{"all", "Approve all, of # calls", tenfold(10), with(func(s *script, n int) { s.text, s.approvesAll = order(n, "erase"), true })},
		{"grant", "A grant that covers # calls", tenfold(10), with(func(s *script, n int) { s.text, s.grants = order(n, "erase"), true })},
		{"undo", "Undo of a call with a result of # kB", tenfold(50), func(kB int) job { return undo(1, records(kB)) }},
		{"rewind", "Undo of a turn of # calls", tenfold(10), func(n int) job { return undo(n, nil) }},
		{"data", "Card data of # kB", tenfold(50), with(func(s *script, kB int) { s.data = records(kB) })},
		{"cardfile", "Card file of # kB", tenfold(200), with(func(s *script, kB int) { s.cardFiles = picture(kB) })},
		{"table", "Result that is a table of # records", tenfold(500), with(func(s *script, n int) { s.output = invoices(n) })},
		{"rating", "Rate the first answer of # turns", tenfold(50), func(n int) job { return job{script: plain(), past: n, rate: true} }},
	}
}

func readFeatures() []feature {
	list := func(search string) func(int) job {
		return func(n int) job { return job{script: plain(), past: 3, threads: n, list: &search} }
	}
	export := func(format string) func(int) job {
		return func(n int) job { return job{script: plain(), past: n, export: format} }
	}
	return []feature{
		{"list", "List, of # threads", tenfold(500), list("")},
		{"search", "Search # threads in vain", tenfold(500), list("unicorn")},
		{"open", "Open # turns", tenfold(50), func(n int) job { return job{script: plain(), past: n, open: true} }},
		{"snippets", "Open # turns of 2 kB of code", tenfold(50), func(n int) job { return job{script: script{text: order(500, "code")}, past: n, open: true} }},
		{"bulky", "Open 5 results of # kB", tenfold(50), func(kB int) job {
			return job{script: script{text: plain().text, output: records(kB)}, past: 5, open: true}
		}},
		{"markdown", "Export # turns as Markdown", tenfold(50), export("markdown")},
		{"json", "Export # turns as JSON", tenfold(50), export("json")},
	}
}
