//go:build linux

package main

import (
	"bytes"
	"log"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// A process is a child that listens on loopback. Its use of the machine is read from /proc.
type process struct{ *exec.Cmd }

func freePort() string {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	defer l.Close()
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
}

// start runs a command with $PORT set and waits, for a minute at most, until it accepts connections.
func start(command, env []string, port string) process {
	p := process{exec.Command(command[0], command[1:]...)}
	var output bytes.Buffer
	env = append(env, "PORT="+port)
	p.Env, p.Stderr, p.SysProcAttr = append(os.Environ(), env...), &output, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(p.Start())
	for end := time.Now().Add(time.Minute); time.Now().Before(end) && stat(p.Process.Pid).State != "Z"; time.Sleep(time.Millisecond) {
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

func stat(pid int) procfs.ProcStat { return must(must(procfs.NewProc(pid)).Stat()) }

// cpu returns a process's user and system time in milliseconds.
func cpu(pid int) float64 { return 1000 * stat(pid).CPUTime() }

// busy returns the time that the machine's cores have worked, in milliseconds.
func busy() float64 {
	spent := must(must(procfs.NewDefaultFS()).Stat()).CPUTotal
	return 1000 * (spent.User + spent.Nice + spent.System + spent.IRQ + spent.SoftIRQ)
}

// rss returns the anonymous resident size in MiB. That leaves out the pages of files, which the kernel can drop.
func (p process) rss() float64 {
	return float64(must(must(procfs.NewProc(p.Process.Pid)).NewStatus()).RssAnon) / (1 << 20)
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
