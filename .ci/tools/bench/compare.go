//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// comparison is one row of the table.
type comparison struct {
	label   string
	tools   []tool
	task    func() task            // called once for each round
	prepare func(tool, task) error // called before each run; it may be nil
	isSlow  bool                   // it gets one round in three
}

type sample struct {
	took, cpu time.Duration
	peak      int64 // bytes
}

// compare runs the tools in turn, each round on a new task, and prints a line for each.
func (b *bench) compare(c comparison) {
	samples, failures := make([][]sample, len(c.tools)), make([]error, len(c.tools))
	for round := range b.runs {
		if c.isSlow && round%3 != 0 {
			continue
		}
		next := c.task()
		for i, t := range c.tools {
			if failures[i] != nil || t.sort == scanner && round%3 != 0 {
				continue
			}
			failures[i] = b.clone(t)
			if failures[i] == nil && c.prepare != nil {
				failures[i] = c.prepare(t, next)
			}
			time.Sleep(50 * time.Millisecond) // as a person would; it also lets file times settle
			s, err := b.time(t, next)
			samples[i], failures[i] = append(samples[i], s), cmp.Or(failures[i], err)
		}
	}
	for i, t := range c.tools {
		if failures[i] != nil {
			fmt.Printf("%-22s %-12s failed: %v\n", c.label, t.name, failures[i])
			continue
		}
		took, cpu, peak := summarise(samples[i])
		ours, _, _ := summarise(samples[0])
		fmt.Printf("%-22s %-12s %8d ms %7.2f× %8d ms of CPU %6d MB  (%d runs)\n",
			c.label, t.name, took.Milliseconds(), float64(took)/float64(ours), cpu.Milliseconds(), peak/1e6, len(samples[i]))
	}
}

// summarise returns the median times and the highest peak.
func summarise(samples []sample) (took, cpu time.Duration, peak int64) {
	var times, cpuTimes []time.Duration
	for _, s := range samples {
		times, cpuTimes, peak = append(times, s.took), append(cpuTimes, s.cpu), max(peak, s.peak)
	}
	return median(times), median(cpuTimes), peak
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func (b *bench) time(t tool, next task) (sample, error) {
	ctx, cancel := context.WithTimeout(context.Background(), b.limit)
	defer cancel()
	cmd := b.command(ctx, t, t.args(next)...)
	if t.input != nil {
		cmd.Stdin = strings.NewReader(t.input(next))
	}
	started := time.Now()
	err := cmd.Run()
	took := time.Since(started)
	if ctx.Err() != nil {
		return sample{}, fmt.Errorf("over %s", b.limit)
	}
	if err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 is for finding nothing
		return sample{}, err
	}
	state := cmd.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return sample{took, state.UserTime() + state.SystemTime(), peak}, nil
}
