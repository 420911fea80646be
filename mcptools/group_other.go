//go:build !unix

package mcptools

import "os/exec"

// Without process groups, only the program itself is stopped.

func ownGroup(*exec.Cmd) {}

func killGroup(*exec.Cmd) {}
