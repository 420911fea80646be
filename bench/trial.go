//go:build linux

package main

import (
	"crypto/rand"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	prompt = "Frame the cube."
	answer = "t00 t01 t02 t03 t04 t05 t06 t07 t08 t09 t10 t11 t12 t13 t14 t15 t16 t17 t18 t19 "
)

// mock is the running model.
type mock struct {
	process
	url string
}

func startMock() mock {
	port := freePort()
	return mock{start([]string{"bin/mock"}, nil, port), "http://127.0.0.1:" + port}
}

// requests sets the model's delay and returns how many requests it has had.
func (m mock) requests(delay time.Duration) int {
	return must(strconv.Atoi(getText(fmt.Sprintf("%s/requests?delay=%d", m.url, delay.Milliseconds()))))
}

// A trial is one target with one data folder.
type trial struct {
	settings
	target
	name, port, dir string
	model           mock
	results         *report
	server          *process
}

func newTrial(s settings, name string, t target, model mock, results *report) *trial {
	dir := must(os.MkdirTemp("bin", "data-"))
	check(os.WriteFile("bin/errand.yaml", fmt.Appendf(nil, errandConfig, model.url), 0o600))
	return &trial{settings: s, target: t, name: name, port: freePort(), dir: dir, model: model, results: results}
}

func (t *trial) close() {
	t.down(syscall.SIGKILL)
	check(os.RemoveAll(t.dir))
}

func (t *trial) up(env ...string) {
	env = append(env, "NODE_ENV=production", "MODEL_URL="+t.model.url+"/v1", "DATA_DIR="+t.dir,
		"ERRAND_ADDR=127.0.0.1:"+t.port, "ERRAND_DATA="+t.dir)
	t.server = new(start(t.command, append(env, t.env...), t.port))
}

func (t *trial) down(signal syscall.Signal) {
	if t.server != nil {
		t.server.stop(signal)
		t.server = nil
	}
}

func (t *trial) url() string                           { return "http://127.0.0.1:" + t.port }
func (t *trial) thread() thread                        { return t.open(t.url(), rand.Text()) }
func (t *trial) record(measure string, figure float64) { t.results.add(measure, t.name, figure) }

// stored stops the server and returns the size of its files.
func (t *trial) stored() (size float64) {
	t.down(syscall.SIGTERM)
	if strings.HasPrefix(t.name, "errand") {
		check(exec.Command("bin/web", "compact", "--data", t.dir).Run()) // its file grows in steps of a megabyte
	}
	for _, path := range must(filepath.Glob(filepath.Join(t.dir, "*"))) {
		size += float64(must(os.Stat(path)).Size())
	}
	return size
}

// prime makes the store, leaves the server stopped and returns the store's size.
func (t *trial) prime() float64 {
	t.up()
	turn(t.thread())
	return t.stored()
}

// turn is a user's message, the tool call, its result and the answer, checked word for word.
func turn(th thread) { check(finish(th())) }

func finish(post postResult) error {
	r, err := post()
	if err == nil && r.text != answer {
		err = fmt.Errorf("wrong answer %q", r.text)
	}
	return err
}

// timings are those of one load.
type timings struct {
	millis            []float64
	perSecond, cpuPer float64
}

func (t timings) p50() float64 { return percentile(t.millis, 0.5) }

func millisSince(t time.Time) float64 { return time.Since(t).Seconds() * 1000 }

const unbounded = 1 << 30

// repeat does a job up to count times on that many workers, beginning none after limit.
func (t *trial) repeat(workers, count int, limit time.Duration, job func()) timings {
	var (
		all     sync.WaitGroup
		mu      sync.Mutex
		started atomic.Int64
		result  timings
	)
	pid := t.server.Process.Pid
	others := func() float64 { return busy() - cpu(pid) - cpu(t.model.Process.Pid) - cpu(os.Getpid()) }
	cpuBefore, othersBefore, began := cpu(pid), others(), time.Now()
	for range workers {
		all.Go(func() {
			for started.Add(1) <= int64(count) && time.Since(began) < limit {
				at := time.Now()
				job()
				took := millisSince(at)
				mu.Lock()
				result.millis = append(result.millis, took)
				mu.Unlock()
			}
		})
	}
	all.Wait()
	elapsed, done := millisSince(began), float64(len(result.millis))
	result.perSecond, result.cpuPer = 1000*done/elapsed, (cpu(pid)-cpuBefore)/done
	if cores := (others() - othersBefore) / elapsed; cores > 0.15 && elapsed > 1000 {
		log.Printf("other processes used %.2f cores: distrust this load's times", cores)
	}
	return result
}

// turns does each turn on a new thread.
func (t *trial) turns(workers int, limit time.Duration) timings {
	return t.repeat(workers, unbounded, limit, func() { turn(t.thread()) })
}

// turnsOf does count turns of one thread.
func (t *trial) turnsOf(th thread, count int) timings {
	return t.repeat(1, count, time.Hour, func() { turn(th) })
}
