package e2e

import "testing"

// These are the habits of pages that a server renders, such as an admin site's.

func TestPilotNamesTheFieldsOfAnAdminPage(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<div><!-- A comment --><label for="q"><img alt="Search"></label><input id="q"></div>
		<div><!-- A comment --><input name="code"></div>
		<div><label for="kept">Customer</label><span><select id="kept" aria-hidden="true" tabindex="-1"></select>
			<span role="combobox" tabindex="0" aria-labelledby="chosen"><span id="chosen" role="textbox">Ada</span></span></span></div>
		<label>Tags <select multiple required><option>New<option>Late</select></label>
		<table><thead><tr><th>Item<th>Quantity<th>Delete?</thead><tr><td>Tea<td><input value="2"><td><input type="checkbox"></table>
		<table><thead><tr><th>Setting<th>Value</thead><tr><td>Colour<td><input value="red"></table>`, "")
	wantParts(t, p.read("{}").Outline, "!A comment", `textbox "Search"`, `combobox "Customer" = "Ada"`,
		`combobox "Tags" required multiple options: New, Late`, `textbox "Quantity" = "2"`, `checkbox "Delete?"`, `textbox "Colour" = "red"`)
}

func TestPilotSearchesInADropdownsList(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<span id="box" role="combobox" tabindex="0" aria-label="Customer">Ada</span>
		<div id="list" hidden data-style="position:absolute"><input type="search"><div role="option">Ada</div></div>`, `
		const option = $("[role=option]");
		$("#box").onclick = () => ($("#list").hidden = false);
		$("#list input").oninput = ({ target }) => setTimeout(() => (option.textContent = target.value + " Hopper"), 100);
		option.onclick = () => { $("#box").textContent = option.textContent; $("#list").hidden = true };`)
	wantParts(t, p.act(action("select", "Customer", "Grace")), `"Customer" = "Grace Hopper"`, "!error")
}

// Select2 3, which Flask-Admin ships, has this markup.
func TestPilotChoosesInADropdownWithAnUnseenInput(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<div><a href="#" tabindex="-1" id="chosen">Open</a><label for="keys">Status</label>
		<input id="keys" type="text" role="button" aria-haspopup="true" aria-labelledby="chosen" data-style="width:1px;padding:0;border:0"></div>
		<div id="list" hidden data-style="position:absolute"><div role="option">Open</div><div role="option">Paid</div></div>`, `
		$("#keys").onkeydown = ({ which }) => ($("#list").hidden = which !== 40);
		$("#list").onmouseup = ({ target }) => { $("#chosen").textContent = target.textContent; $("#list").hidden = true };`)
	wantParts(t, p.read("{}").Outline, `combobox "Status" = "Open"`)
	wantParts(t, p.act(action("select", "Status", "Paid")), `"Status" = "Paid"`, "!error")
	wantParts(t, p.act(action("fill", "Status", "Open")), `"Status" = "Open"`, "!error")
}

func TestPilotClosesTheCalendarOfAFieldThatItHasFilled(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<label>Due <input id="due"></label>
		<div id="calendar" hidden data-style="position:absolute;width:100%;height:200px;background:white">Mo Tu We</div>
		<p><label>Signed <input type="checkbox"></label></p>`, `
		let date = "today";
		$("#due").onfocus = () => ($("#calendar").hidden = false);
		$("#due").onkeyup = () => (date = $("#due").value);
		document.onmousedown = () => { $("#calendar").hidden = true; $("#due").value = date };`)
	wantParts(t, p.act(action("fill", "Due", "2027-03-01"), action("check", "Signed", "true")), `"ran":2`, `"Due" = "2027-03-01"`, "!error")
}

func TestPilotTakesANameInAnotherCase(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<label>Shelf <input></label><label>ID <input></label><label>id <input></label>`, "")
	wantParts(t, p.act(action("fill", "shelf", "C4"), action("fill", "id", "7")), `"Shelf" = "C4"`, `"id" = "7"`, "!error")
	wantParts(t, p.act(action("fill", "Id", "8")), "several have that name")
}

func TestPilotKeepsItsApprovalCardClear(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<input aria-label="Title" data-style="position:fixed;left:0;bottom:200px;width:100%">`, "")
	results := p.begin(acting(action("fill", "Title", "Emma")))
	p.chat.WaitSelector(".explained")
	if p.chat.Bool(`[...document.querySelectorAll(".raw, .editor")].some((fold) => fold.checkVisibility())`) {
		t.Error("the card offers its raw input before Details is opened")
	}
	p.tab.WaitFor(`$("[popover]")`)
	// A hit test skips what is clipped away.
	p.tab.Eval(`$("[popover]").style.pointerEvents = "auto"`)
	p.wantJS(`[10, innerWidth - 100].map((x) => document.elementFromPoint(x, innerHeight - 210).localName).join(" ") === "div errand-chat"`, "true")
	p.decide("Approve")
	results()
}

func TestPilotIgnoresAScriptsOwnCheckOfAField(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, `<label>Tag <input></label><button>Choose</button>`,
		`$("button").onclick = () => { $("input").required = true; $("input").checkValidity(); $("input").required = false }`)
	wantParts(t, p.act(action("click", "Choose")), `"ran":1`, "!invalid")
}

func TestPilotOffersNoUndoAfterAPageLoad(t *testing.T) {
	t.Parallel()
	p := newPilotSite(t, pilotForm, "")
	wantParts(t, p.act(action("fill", "Name", "Grace"), action("click", "Save")), "Order saved")
	p.chat.WaitSelector("#thread[data-status=done]")
	if p.chat.Bool(`document.querySelector(".undo")`) {
		t.Error("a form that has been sent can be undone")
	}
}

func TestLauncherIgnoresTheHostsCustomProperties(t *testing.T) {
	t.Parallel()
	tab, _ := newHostSite(t, "host.test", nil).embed("launcher", "")
	const colour = `getComputedStyle(chat.shadowRoot.querySelector("[part=launcher]")).backgroundColor`
	before := tab.String(colour)
	tab.Eval(`document.documentElement.style.setProperty("--accent", "yellow")`)
	if after := tab.String(colour); after != before {
		t.Errorf("the launcher went from %s to %s", before, after)
	}
}
