package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/demo"
	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// A demoEditor is the demo's page, with the chat in it.
type demoEditor struct {
	*browsertest.Tab
	chat *browsertest.Page
}

// openEditor keeps the picture small and still, since WebGL runs on the CPU here.
func openEditor(t *testing.T, browser *browsertest.Browser, url string) demoEditor {
	t.Helper()
	tab := browser.Open("about:blank")
	tab.Viewport(800, 640)
	tab.Media("prefers-reduced-motion", "reduce")
	tab.Go(url)
	return demoEditor{tab, tab.Frame("errand-chat")}
}

// openEditorElsewhere serves the editor from a site of its own, on plain http.
func openEditorElsewhere(t *testing.T, browser *browsertest.Browser) demoEditor {
	t.Helper()
	addr, editor := servertest.FreeAddr(t), demo.Handler(true)
	site := browsertest.Site(t, "host.test", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			editor.ServeHTTP(w, r)
			return
		}
		page := httptest.NewRecorder()
		editor.ServeHTTP(page, r)
		fmt.Fprint(w, strings.Replace(page.Body.String(), `src="embed.js"`, `src="http://`+addr+`/embed.js"`, 1))
	}))
	servertest.Start(t, servertest.Options{Addr: addr, Config: fmt.Sprintf("embed_origins: [%q]\nrate_limits: false", site)})
	return openEditor(t, browser, site)
}

// openEditorWithoutWebGL draws nothing, which also makes it the quick way to try many inputs.
func openEditorWithoutWebGL(t *testing.T, browser *browsertest.Browser) *browsertest.Tab {
	t.Helper()
	tab := browser.Open("about:blank")
	tab.BeforeLoad(`HTMLCanvasElement.prototype.getContext = () => null`)
	tab.Go(servertest.Start(t, servertest.Options{}).URL)
	return tab
}

// inEditor gives a JavaScript expression the editor's scene and viewport.
func inEditor(js string) string {
	return `import("/demo/main.js").then(async ({scene, viewport}) => (` + js + `))`
}

func (e demoEditor) waitUntil(js string) { e.WaitFor(inEditor(js)) }

// approveDelete first waits for the card's drawing, which moves the button.
func approveDelete(chat *browsertest.Page) {
	chat.WaitSelector("[data-tool=deleteEntity][data-state=awaiting_approval] iframe[style*=height]")
	chat.Click("Approve")
}

// tellDemo sends a message once the last run has ended.
func tellDemo(chat *browsertest.Page, text string) {
	chat.WaitSelector(`#thread[data-status=""], #thread[data-status=done]`)
	tell(chat, text)
	chat.WaitFor(`[...document.querySelectorAll("[data-role=user]")].at(-1).textContent.includes(` + browsertest.Quote(text) + `)`)
}

// wedgeOBJ is saved as Windows editors save it.
const wedgeOBJ = "\uFEFFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\n\r\nf 1 2 3\r\nf 1 3 4\r\nf 2 4 3\r\n"

func TestDemoActsOnAHostOfAnotherSite(t *testing.T) {
	browser := browsertest.New(t)
	e := openEditorElsewhere(t, browser)

	const onBoat = `viewport.camera.controls.target.distanceTo(viewport.models.get("boat").position) < 1`
	tellDemo(e.chat, "frame the boat")
	e.waitUntil(onBoat)

	e.Click("Oak")
	tellDemo(e.chat, "what is selected?")
	e.chat.WaitText("You have Oak selected")

	tellDemo(e.chat, "add a blue cube and move it up by 2")
	e.waitUntil(`viewport.models.get("blue-cube").position.y > 2`)

	tellDemo(e.chat, "delete the pine")
	e.chat.Click("Decline")
	e.chat.WaitText("You declined")

	// An approval that waited through a reload still opens the host's file chooser.
	tellDemo(e.chat, "import a file")
	e.chat.WaitControl("Approve")
	e.Reload()
	e.chat.Click("Approve")
	e.ChooseFiles(tempFile(t, "wedge.obj", wedgeOBJ))
	e.chat.WaitText("I imported wedge")

	e.Reload()
	e.waitUntil(`viewport.models.get("wedge").getObjectByProperty("type", "Mesh").geometry.attributes.position.count === 9`)
	e.waitUntil(`viewport.models.get("pine") && viewport.models.get("blue-cube").position.y > 2`)
	browser.CheckConsole()
}

func TestDemoEditorByHand(t *testing.T) {
	browser := browsertest.New(t)
	e := openEditor(t, browser, servertest.Start(t, servertest.Options{}).URL)

	var at []float64
	e.Eval(inEditor(`(({x, y}, box) => [box.x + (1 + x) / 2 * box.width, box.y + (1 - y) / 2 * box.height])(
		viewport.models.get("lighthouse").position.clone().setY(3).project(viewport.camera.lens),
		document.querySelector("canvas").getBoundingClientRect())`), &at)
	e.ClickAt(at[0], at[1])
	e.WaitSelector(`[value=lighthouse]:checked`)

	e.Drag(at[0], at[1], at[0]+120, at[1])
	e.waitUntil(`viewport.camera.lens.position.x < 0 && scene.state.selected === "lighthouse"`)

	e.Click("Cottage")
	e.Press("ArrowRight", "Enter")
	e.waitUntil(`scene.state.selected === "boat" && viewport.camera.controls.target.x > 3`)

	idle := `(async frames => {
		const wait = async n => { while (n--) await new Promise(requestAnimationFrame) };
		await wait(2);
		const before = frames();
		await wait(5);
		return frames() === before;
	})(() => viewport.renderer.info.render.frame)`
	if !e.Bool(inEditor(idle)) {
		t.Error("the editor keeps drawing while nothing changes")
	}

	e.Viewport(360, 740)
	e.WaitFor(`innerWidth === 360 && document.documentElement.scrollWidth === 360`)
	e.CheckAccessibility()
	browser.CheckConsole()
}

func TestDemoOnAPhoneReadsTheEditorsText(t *testing.T) {
	tab := openEditorWithoutWebGL(t, browsertest.New(t))
	chat := tab.Frame("errand-chat")
	tab.Viewport(360, 640)
	tab.WaitFor(`innerHeight === 640 && document.documentElement.scrollHeight === 640`)
	tab.Viewport(360, 740)
	chat.WaitFor(`innerHeight > 400 && document.querySelector(".starters")?.getBoundingClientRect().bottom <= document.querySelector("#dock").offsetTop`)

	tab.Eval(`getSelection().selectAllChildren(document.querySelector("h1"))`)
	tellDemo(chat, "read the selected text")
	chat.WaitText("You selected 2 words")
}

func TestDemoToolsWithoutWebGL(t *testing.T) {
	browser := browsertest.New(t)
	tab := openEditorWithoutWebGL(t, browser)
	tab.WaitText("has no WebGL")

	start := func(tool, input string) {
		tab.Eval(fmt.Sprintf(`window.outcome = (async () => document.querySelector("errand-chat").clientTools.%s.run(%s, { signal: new AbortController().signal, attach() {} }))()
			.then(JSON.stringify, error => error.message); null`, tool, input))
	}
	expect := func(want string) {
		t.Helper()
		if got := tab.String("outcome"); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}

	// With no recent click, the browser opens no chooser, so the page asks for one.
	start("importFile", "{}")
	tab.Click("Choose a file")
	tab.ChooseFiles()
	expect("No file was picked")

	for _, c := range []struct{ tool, input, want string }{
		{"addEntity", `{shape: "boat"}`, `"name":"Boat 2"`},
		{"addEntity", `{shape: "cube", name: "<b>x</b>", onTopOf: "Cottage"}`, `"position":[1.25,2.3,-0.9]`},
		{"moveEntity", `{entity: "oak", x: 0, z: 6}`, `"position":[0,0,6]`},
		{"moveEntity", `{entity: "oak", x: 99}`, "outside the scene"},
		{"moveEntity", `{entity: "pine", direction: "down"}`, "on the ground already"},
		{"moveEntity", `{entity: "pine"}`, "Say where to"},
		{"recolorEntity", `{entity: "oak", color: "constructor"}`, "is not a colour"},
		{"deleteEntity", `{entity: "dragon"}`, `no entity "dragon". The scene has: Lighthouse`},
		{"lookAtScene", `{}`, "no WebGL"},
	} {
		start(c.tool, c.input)
		expect(c.want)
	}
	tab.WaitControl("<b>x</b>")

	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 3))); err != nil {
		t.Fatal(err)
	}
	triangle := littleEndian([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	for _, c := range []struct{ name, content, want string }{
		{"Photo.PNG", picture.String(), `"name":"Photo"`},
		{"textured.glb", texturedGLB(triangle, picture.String()), `"name":"textured"`},
		{"binary.stl", strings.Repeat(" ", 80) + littleEndian(uint32(1), [3]float32{}) + triangle + "\x00\x00", `"name":"binary"`},
		{"text.stl", "\uFEFF\r\nSOLID a\r\nFACET NORMAL 0 0 1\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX 1 0 0\r\nVERTEX 0 1 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID", `"name":"text"`},
		{"cut.stl", strings.Repeat("x", 100), "cut.stl could not be read as STL: it is cut short"},
		{"empty.obj", "", "holds no faces"},
		{"fake.glb", "hello", "does not start as binary glTF"},
		{"fake.png", "hello", "could not be read as PNG"},
		{"notes.txt", "hello", "Pick one of: .glb"},
	} {
		tab.Click("Show the whole scene") // for the user activation
		start("importFile", "{}")
		tab.ChooseFiles(tempFile(t, c.name, c.content))
		expect(c.want)
	}
	tab.WaitFor(inEditor(`viewport.models.get("textured").getObjectByProperty("type", "Mesh").material.map.image.width === 4`))
	browser.CheckConsole()
}

func TestDemoIdeasAllWork(t *testing.T) {
	tab := openEditorWithoutWebGL(t, browsertest.New(t))
	chat := tab.Frame("errand-chat")
	var ideas []string
	tab.Eval(`import("/demo/ideas.js").then(module => module.ideas)`, &ideas)
	chat.Click("Fly to the lighthouse")
	// Unlike the other tests, this one lets the camera fly.
	tab.WaitFor(inEditor(`viewport.camera.controls.target.x < -1.79`))
	tryNext := func() {
		tab.Click("Try “" + ideas[0] + "”")
		ideas = ideas[1:]
	}
	for _, want := range []string{"I added Red boat 2", "is now dark", "Boat is coral", "I added Gold ring"} {
		tryNext()
		chat.WaitText(want)
	}
	tryNext()
	approveDelete(chat)
	chat.WaitText("I deleted Oak")
	tryNext()
	chat.Click("Approve")
	tab.ChooseFiles()
	chat.WaitText("No file was picked")
	tryNext()
	chat.WaitText("The camera is on the whole scene")
	chat.WaitText("no WebGL")
	tab.WaitSelector("#idea[hidden]")
}

func littleEndian(values ...any) string {
	var out []byte
	for _, value := range values {
		out, _ = binary.Append(out, binary.LittleEndian, value) // Every value has a fixed size.
	}
	return string(out)
}

// texturedGLB is one triangle with an embedded texture, which must load under the server's CSP.
func texturedGLB(triangle, texture string) string {
	chunk := func(kind, data, pad string) string {
		data += strings.Repeat(pad, -len(data)&3)
		return littleEndian(uint32(len(data))) + kind + data
	}
	chunks := chunk("JSON", fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
		"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
		"textures":[{"source":0}],"images":[{"bufferView":1,"mimeType":"image/png"}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]}],
		"bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":%d}],"buffers":[{"byteLength":%d}]}`,
		len(texture), 36+len(texture)), " ") + chunk("BIN\x00", triangle+texture, "\x00")
	return "glTF" + littleEndian(uint32(2), uint32(12+len(chunks))) + chunks
}
