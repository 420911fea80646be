package e2e

import (
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// thumbnailLoaded holds once the picture has more than a background.
const thumbnailLoaded = `new Set(document.querySelector("canvas").getContext("2d").getImageData(64, 64, 64, 64).data).size > 20`

// rulesForWholePages are those of axe that a card's frame need not meet, since the chat around it does.
var rulesForWholePages = []string{"landmark-one-main", "page-has-heading-one", "region"}

// undo clicks Undo on a tool's call once the run has ended, and waits for that to be done.
func (e demoEditor) undo(tool string) {
	e.chat.WaitSelector("#thread[data-status=done]")
	e.chat.ClickSelector("[data-tool=" + tool + "] .undo button")
	e.chat.WaitSelector("[data-tool=" + tool + "][data-kind=undo][data-outcome=succeeded]")
}

func TestDemoCardsAndUndoOutliveAReload(t *testing.T) {
	browser := browsertest.New(t)
	e := openEditorElsewhere(t, browser)
	before := e.String(inEditor(`JSON.stringify(scene.state.entities.toSorted((a, b) => a.id.localeCompare(b.id)))`))

	tellDemo(e.chat, "add a cube, move the oak up, paint the cottage and delete the boat")
	e.chat.WaitText("Pick a colour for Cottage")
	e.Reload()
	picker := e.chat.Frame("[data-tool=pickColor]")
	picker.WaitControl("navy")
	picker.CheckAccessibility(rulesForWholePages...)
	picker.Click("navy")
	picker.WaitText("You picked navy")
	e.chat.WaitText("Paint Cottage navy")

	thumbnail := e.chat.Frame("[data-tool=deleteEntity]")
	thumbnail.WaitFor(thumbnailLoaded)
	thumbnail.CheckAccessibility(rulesForWholePages...)
	e.chat.Click("Approve")
	e.chat.WaitText("I deleted Boat")

	// The boat has gone, so this picture is the one that the handler attached.
	e.Reload()
	thumbnail.WaitFor(thumbnailLoaded)
	e.chat.Click("Undo all")
	e.waitUntil(`JSON.stringify(scene.state.entities.toSorted((a, b) => a.id.localeCompare(b.id))) === ` + browsertest.Quote(before))
	browser.CheckConsole()
}

func TestDemoUndoGivesAnImportBackAsItWas(t *testing.T) {
	tab := openEditorWithoutWebGL(t, browsertest.New(t))
	e := demoEditor{tab, tab.Frame("errand-chat")}
	tellDemo(e.chat, "import a file")
	e.chat.Click("Approve")
	e.ChooseFiles(tempFile(t, "wedge.obj", wedgeOBJ))
	const mesh = `viewport.models.get("wedge").getObjectByProperty("type", "Mesh")`
	e.waitUntil(mesh)
	own := e.String(inEditor(mesh + ".material.color.getHexString()"))

	tellDemo(e.chat, "paint the wedge #ff0000")
	e.waitUntil(mesh + `.material.color.getHexString() === "ff0000"`)
	e.undo("recolorEntity")
	e.waitUntil(mesh + ".material.color.getHexString() === " + browsertest.Quote(own))

	tellDemo(e.chat, "delete the wedge")
	approveDelete(e.chat)
	e.undo("deleteEntity")
	e.waitUntil(mesh + ".geometry.attributes.position.count === 9")
	e.undo("importFile")
	e.waitUntil(`!scene.get("wedge")`)
}
