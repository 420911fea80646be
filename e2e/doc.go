// Package e2e tests the installed server from outside, in Chromium.
//
// A test starts a server with internal/servertest, usually on a scripted model
// from internal/modeltest, and uses it through internal/browsertest:
//
//	server := servertest.Start(t, servertest.Options{Config: config})
//	tab := browsertest.New(t).Open(server.URL + "/chat/studio")
//	tab.Fill("Message", "frame the lamp")
//	tab.Click("Send")
//	tab.WaitText("Done")
//
// A failed test logs the server's log, the console, the page's text and the
// path of a screenshot.
package e2e
