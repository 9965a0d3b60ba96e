// Package language names the language that a project is written in.
package language

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
)

// General is the language of a project in which none stands out.
const General = "general"

// Undetected is what the user is told of such a project.
const Undetected = "no main language detected. Using default weights"

// The ways in which a language is detected.
const (
	ByMarker    = "file_marker"
	ByExtension = "extension_analysis"
	ByDefault   = "default"
)

const markerConfidence = 0.95

// Detection is a project's language, and the evidence for it.
type Detection struct {
	Language   string         `json:"detected_language"`
	Confidence float64        `json:"confidence"`
	Method     string         `json:"detection_method"`
	Markers    []string       `json:"markers_found"`
	Extensions map[string]int `json:"extension_stats"`
}

// Explained names the language, and what it was told by.
func (d Detection) Explained() string {
	switch d.Method {
	case ByMarker:
		return d.Language + ", by " + strings.Join(d.Markers, " and ")
	case ByExtension:
		return fmt.Sprintf("%s, by %.0f%% of the files", d.Language, 100*d.Confidence)
	}
	return d.Language
}

// marker is a file at the root, with the languages that it may stand for.
type marker struct {
	glob      string
	languages []string
}

// markers are in order of precedence, and so are each one's languages.
var markers = sync.OnceValue(func() (all []marker) {
	for _, owner := range lang.All {
		for _, glob := range owner.Markers {
			languages := []string{owner.Name}
			for _, other := range lang.All {
				if slices.Contains(other.SharedMarkers, glob) {
					languages = append(languages, other.Name)
				}
			}
			all = append(all, marker{glob, languages})
		}
	}
	return all
})

// IsMarker reports whether a path from the root is that of a file that tells a project's language.
func IsMarker(name string) bool {
	for _, marker := range markers() {
		if matched, _ := path.Match(marker.glob, name); matched {
			return true
		}
	}
	return false
}

// Detect goes by the markers among files or, if there are none, by the language that has at least threshold of them.
func Detect(files []index.File, threshold float64) Detection {
	d := Detection{Language: General, Method: ByDefault, Markers: []string{}, Extensions: map[string]int{}}
	var atRoot, candidates []string
	counts, headers, total := map[string]int{}, map[*lang.Language]int{}, 0
	for _, file := range files {
		if !strings.Contains(file.Path, "/") {
			atRoot = append(atRoot, file.Path)
		}
		if file.Kind == kind.Vendored || file.Kind == kind.Generated {
			continue
		}
		extension := strings.ToLower(path.Ext(strings.TrimPrefix(path.Base(file.Path), ".")))
		if extension != "" {
			d.Extensions[extension[1:]]++
		}
		total++
		switch language := lang.Named(file.Language); {
		case language.Category != lang.Code || file.Kind == kind.Docs:
		case language.Includes != "" && slices.Contains(lang.Named(language.Includes).Headers, extension):
			headers[language]++
		default:
			counts[language.Main()]++
		}
	}
	// A header that two languages share, as C and C++ do, belongs to the one that has more sources.
	for language, count := range headers {
		counts[commonest([]string{language.Includes, language.Name}, counts)] += count
	}
	for _, marker := range markers() {
		for _, name := range atRoot {
			if matched, _ := path.Match(marker.glob, name); matched {
				d.Markers = append(d.Markers, name)
				candidates = append(candidates, commonest(marker.languages, counts))
			}
		}
	}
	best := commonest(append(slices.Sorted(maps.Keys(counts)), General), counts)
	share := float64(counts[best]) / float64(total)
	switch {
	case candidates != nil:
		d.Language, d.Method = commonest(candidates, counts), ByMarker
		d.Confidence = rounded(markerConfidence * shareAmong(d.Language, candidates, counts))
	case counts[best] > 0 && share >= threshold:
		d.Language, d.Method, d.Confidence = best, ByExtension, rounded(share)
	}
	return d
}

// commonest returns the first of the languages that have the most files.
func commonest(languages []string, counts map[string]int) string {
	return slices.MaxFunc(languages, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
}

// shareAmong counts each candidate's marker as one of its files, so that no share is undefined.
func shareAmong(language string, candidates []string, counts map[string]int) float64 {
	total := 0
	for _, candidate := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		total += counts[candidate] + 1
	}
	return float64(counts[language]+1) / float64(total)
}

func rounded(share float64) float64 { return math.Round(share*100) / 100 }
