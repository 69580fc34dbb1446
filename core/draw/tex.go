package draw

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gramfold/gramfold/core/word"
)

// texSigns spells characters for LaTeX with no package and its default fonts.
// Braces keep a bracket or a star from being an argument of \\, and break ligatures.
var texSigns = spellings(`
	\ $\backslash$  { $\{$  } $\}$  $ {\char36}  & \&  # \#  % \%  _ \_  ^ \^{}  ~ \~{}
	< $<$  > $>$  | $|$  " \texttt{"}  [ {[}  ] {]}  * {*}  - -{}  ' '{}  ` + "` `{}" + `
	“ ` + "{``}" + `  ” {''}  ‘ ` + "{`}" + `  ’ {'}  – {--}  — {---}  … \dots{}  ␣ \textvisiblespace{}
	ß \ss{}  æ \ae{}  Æ \AE{}  œ \oe{}  Œ \OE{}  ø \o{}  Ø \O{}  ł \l{}  Ł \L{}  ı \i{}
	ε $\varepsilon$  ϵ $\epsilon$  ∅ $\emptyset$  → $\to$  ← $\gets$  − $-$  × $\times$  · $\cdot$
	⊤ $\top$  ⊥ $\bot$  ⟨ $\langle$  ⟩ $\rangle$  ∪ $\cup$  ∩ $\cap$  ∧ $\wedge$  ∨ $\vee$  ¬ $\neg$
	≤ $\le$  ≥ $\ge$  ≠ $\ne$  ∈ $\in$  ′ $'$  ⁺ $^+$  ⁿ $^n$  ᵐ $^m$  ² $^2$  ³ $^3$
	₀ $_0$  ₁ $_1$  ₂ $_2$  ₃ $_3$  ₄ $_4$  ₅ $_5$  ₆ $_6$  ₇ $_7$  ₈ $_8$  ₉ $_9$
	α $\alpha$  β $\beta$  γ $\gamma$  δ $\delta$  ζ $\zeta$  η $\eta$  θ $\theta$  ι $\iota$  κ $\kappa$
	λ $\lambda$  μ $\mu$  ν $\nu$  ξ $\xi$  π $\pi$  ρ $\rho$  σ $\sigma$  ς $\varsigma$  τ $\tau$
	υ $\upsilon$  φ $\varphi$  χ $\chi$  ψ $\psi$  ω $\omega$  Γ $\Gamma$  Δ $\Delta$  Θ $\Theta$
	Λ $\Lambda$  Ξ $\Xi$  Π $\Pi$  Σ $\Sigma$  Φ $\Phi$  Ψ $\Psi$  Ω $\Omega$`)

// texAccents gives the command of each combining mark.
var texAccents = spellings("\u0300 ` \u0301 ' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . " +
	"\u0308 \" \u030a r \u030b H \u030c v \u0323 d \u0327 c")

func spellings(list string) map[string]string {
	fields, table := strings.Fields(list), map[string]string{}
	for i := 1; i < len(fields); i += 2 {
		table[fields[i-1]] = fields[i]
	}
	return table
}

func isASCIIWord(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// tex returns LaTeX that prints text as itself.
func tex(text string) string {
	var b strings.Builder
	for grapheme := range word.Graphemes(visible(text)) {
		parts := norm.NFD.String(grapheme)
		switch accent := texAccents[parts[1:]]; {
		case texSigns[grapheme] != "":
			b.WriteString(texSigns[grapheme])
		case len(grapheme) == 1:
			b.WriteString(grapheme)
		case accent != "" && isASCIIWord(rune(parts[0])):
			fmt.Fprintf(&b, `\%s{%c}`, accent, parts[0])
		default:
			for _, r := range grapheme {
				if r < unicode.MaxASCII {
					b.WriteString(tex(string(r)))
				} else {
					fmt.Fprintf(&b, `\glyph{%04X}{%c}`, r, r)
				}
			}
		}
	}
	return b.String()
}

// texLines wraps each text that is not empty, and sets them one under another.
func texLines(ems int, texts ...string) string {
	var lines []string
	for _, text := range texts {
		for _, line := range wrap(text, ems) {
			if line != "" {
				lines = append(lines, tex(line))
			}
		}
	}
	return strings.Join(lines, `\\ `)
}
