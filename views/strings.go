package views

// defaultStrings is the one table of the page's words.
func defaultStrings() map[string]string {
	return map[string]string{
		// The frame.
		"threads":      "Chats",
		"new_thread":   "New chat",
		"search":       "Search chats",
		"no_threads":   "Your chats will appear here.",
		"no_matches":   "No chat matches your search.",
		"more_threads": "Show more",
		"needs_you":    "Needs you",
		"options":      "Chat options",
		"title":        "Title",
		"rename":       "Rename",
		"export":       "Export",
		"markdown":     "Markdown",
		"json":         "JSON",
		"delete":       "Delete chat",
		"delete_ask":   "The chat and its files will be gone for good.",
		"delete_yes":   "Delete for good",
		"close":        "Close",
		"theme":        "Switch light or dark",
		"sign_out":     "Sign out",
		"agents":       "Chat with",
		"greeting":     "How can I help?",

		// The transcript.
		"conversation": "Conversation",
		"you":          "You",
		"older":        "Show earlier turns",
		"latest":       "Jump to the latest",
		"reasoning":    "Reasoning",
		"copy":         "Copy",
		"copy_code":    "Copy code",
		"copied":       "Copied",
		"regenerate":   "Regenerate",
		"edit":         "Edit",
		"partial":      "This answer was cut short.",
		"superseded":   "Edited later. What was done for it still stands.",
		"trimmed":      "This chat is long, so the assistant no longer sees its oldest turns.",
		"download":     "Download {name}",

		// The composer.
		"message":     "Message",
		"placeholder": "Ask anything",
		"send":        "Send",
		"stop":        "Stop",
		"attach":      "Attach files",
		"remove":      "Remove {name}",
		"uploading":   "Uploading",
		"editing":     "Editing what you last wrote",
		"cancel":      "Cancel",
		"file_kind":   "This assistant cannot read {name}. Attach another kind of file.",
		"file_size":   "Attachments can be {size} in all. Remove one, or choose a smaller file.",
		"file_count":  "You can attach {count} files at a time.",

		// States.
		"thinking":        "Thinking",
		"waiting":         "Waiting for you",
		"cancelled":       "Stopped.",
		"failed":          "The answer could not be finished.",
		"retry":           "Retry",
		"reconnecting":    "Reconnecting. Nothing is lost.",
		"offline":         "The server could not be reached. Try again in a moment.",
		"limited":         "You have reached a limit. Wait a little, then try again.",
		"limited_for":     "You have reached a limit. Try again in {seconds} s.",
		"dismiss":         "Dismiss",
		"signed_out":      "You are signed out",
		"signed_out_help": "Sign in again to go on.",
		"sign_in":         "Sign in",
		"no_script":       "This chat needs JavaScript. Allow it for this site, then reload.",

		// Cards.
		"approve":            "Approve",
		"decline":            "Decline",
		"reason":             "Add a reason for saying no",
		"reason_label":       "Reason",
		"edit_input":         "Change the details",
		"input_json":         "Input as JSON",
		"bad_json":           "This is not valid JSON.",
		"stale":              "This has waited a while, so it needs your go-ahead.",
		"edited":             "You changed the details.",
		"raw":                "Raw data",
		"input":              "Input",
		"proposed":           "As first proposed",
		"result":             "Result",
		"late":               "The result came late",
		"more_fields":        "and {count} more",
		"yes":                "Yes",
		"no":                 "No",
		"answer":             "Answer",
		"your_answer":        "Your answer",
		"skip":               "Skip",
		"lane":               "From {agent}",
		"lane_work":          "Show the work",
		"delegation":         "Task for {agent}",
		"question":           "Question",
		"danger_read":        "Only reads",
		"danger_write":       "Makes changes",
		"danger_destructive": "Destructive",
		"awaiting_approval":  "Needs your approval",
		"awaiting_answer":    "Needs your answer",
		"call_ready":         "Waiting to run",
		"call_running":       "Running",
		"call_succeeded":     "Done",
		"call_failed":        "Failed",
		"call_rejected":      "Not run",
		"call_declined":      "Declined",
		"call_skipped":       "Skipped",
		"call_stopped":       "Cancelled",
		"call_expired":       "Timed out",
		"call_unknown":       "Outcome unknown",
		"unknown_help":       "It may or may not have happened. Check before you ask again.",
		"no_handler":         "This page has no handler for {tool}. It will run when one appears.",
		"elsewhere":          "This belongs to another page: {scope}. Open the chat there to run it.",
		"page_asks":          "This page asks before it runs {tool}.",
		"confirming":         "The app is asking you to confirm.",
		"queued":             "Waiting for its turn.",
		"posting":            "Saving the result.",
	}
}

// scriptStrings returns the strings that the page's scripts show.
func (ui *UI) scriptStrings() map[string]string {
	shown := map[string]string{}
	for _, key := range []string{
		"copy_code", "copied", "remove", "file_kind", "file_size", "file_count", "offline", "limited", "limited_for", "bad_json", "signed_out",
	} {
		shown[key] = ui.say(key)
	}
	return shown
}
