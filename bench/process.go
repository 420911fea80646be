//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A process is a child that listens on loopback. Its use of the machine is read from /proc.
type process struct{ *exec.Cmd }

func freePort() string {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	defer l.Close()
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
}

// start runs a command and waits, for a minute at most, until it accepts connections.
func start(command, env []string, port string) process {
	p := process{exec.Command(command[0], command[1:]...)}
	var output bytes.Buffer
	p.Env, p.Stderr, p.SysProcAttr = append(os.Environ(), env...), &output, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(p.Start())
	for end := time.Now().Add(time.Minute); time.Now().Before(end) && stat(p.Process.Pid)[0] != "Z"; time.Sleep(time.Millisecond) {
		if c, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			c.Close()
			return p
		}
	}
	p.stop(syscall.SIGKILL)
	log.Panicf("%v did not listen: %s", command, &output)
	return p
}

func (p process) stop(signal syscall.Signal) {
	_ = p.Process.Signal(signal) // it may have ended
	defer time.AfterFunc(20*time.Second, func() { _ = p.Process.Kill() }).Stop()
	_ = p.Wait() // a killed process has no good status
	client.CloseIdleConnections()
}

// stat returns /proc/PID/stat from its third field on.
func stat(pid int) []string {
	text := must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))
	return strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
}

// ticks adds up the given fields, which count 10 ms each, in milliseconds.
func ticks(fields []string, at ...int) (ms float64) {
	for _, i := range at {
		ms += 10 * must(strconv.ParseFloat(fields[i], 64))
	}
	return ms
}

// cpu returns a process's user and system time in milliseconds.
func cpu(pid int) float64 { return ticks(stat(pid), 11, 12) }

// busy returns the machine's user, nice, system, irq and softirq time in milliseconds.
func busy() float64 {
	return ticks(strings.Fields(string(must(os.ReadFile("/proc/stat")))), 1, 2, 3, 6, 7)
}

// rss returns the resident size in MiB.
func (p process) rss() float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid)))), "VmRSS:")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64)) / 1024
}

// syncs counts the fsync and fdatasync calls during work. It needs strace.
func (p process) syncs(work func()) (count int, counted bool) {
	var out bytes.Buffer
	strace := exec.Command("strace", "-f", "-e", "trace=fsync,fdatasync", "-p", strconv.Itoa(p.Process.Pid))
	strace.Stderr = &out
	if strace.Start() != nil {
		return 0, false
	}
	time.Sleep(500 * time.Millisecond)
	work()
	_ = strace.Process.Signal(syscall.SIGINT) // it may have failed to attach
	_ = strace.Wait()
	return strings.Count(out.String(), "sync("), strings.Contains(out.String(), "attached")
}
