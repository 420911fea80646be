// Package features times each feature through each interface that has it, at a
// usual size and at ten times that. It holds only benchmarks:
//
//	go test ./bench/features -bench Server -benchtime 5x
//	go test ./bench/features -bench Browser -benchtime 3x
//
// Each ends with a Markdown table of medians. Server covers the Go library, the
// JSON API, the page's HTML and AG-UI, on bbolt and PostgreSQL. Browser covers
// the hosted page and the embed element in Chromium. Give -benchtime as a count,
// since a long thread grows with each turn that is timed in it.
//
// The model is a local server that answers at once, behind the real openai-chat
// adapter. It and the clients share the server's process, so their small cost is
// in every figure; the CPU time of PostgreSQL and Chromium is not in cpu-ms.
//
// The stores are made in TMPDIR. Point it at a tmpfs to leave the disk's syncs out.
//
// The flag -figure picks what the Server table shows: ms, cpu-ms or wire-kB. To
// profile one cell, name it:
//
//	go test ./bench/features -bench Server/bbolt/result/500/page -benchtime 200x -cpuprofile cpu.out
package features
