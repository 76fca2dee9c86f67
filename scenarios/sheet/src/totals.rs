//! The labels that people and spreadsheets give to rows of totals and averages.

/// In English, and as spreadsheets write them in other languages.
const FIGURES: &str = "total totals subtotal subtotals sum sums overall summary average averages \
    avg mean median min minimum max maximum stdev stddev dev deviation variance count percentile \
    summe gesamt gesamtsumme gesamtergebnis ergebnis insgesamt mittelwert durchschnitt \
    somme totaux moyenne suma promedio media média soma totale somma totaal gemiddelde \
    totalt summa medel razem średnia celkem průměr toplam ortalama итого итог всего сумма среднее \
    合計 合计 总计 總計 平均 平均值 합계 평균";
/// Words that may stand beside one of those. Any other makes the cell a name, such as `Total War`.
const FILLERS: &str = "grand sub all of the per a in frame frames frametime frametimes time times \
    ms s us fps hook hooks call calls rate row rows value std standard général general";

/// Whether `cell` says that its row holds totals, averages or the like, as `Grand total:` and
/// `1% low` do. `Math.max`, `total_damage` and `Sum(int)` are names.
pub fn is_label_of_totals(cell: &str) -> bool {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let text = cell.to_lowercase();
    let words = text.split(|c: char| c.is_whitespace() || ",;:=/-()[]*%\"".contains(c));
    let mut has_figure = false;
    for word in words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()) {
        let is_percentile = matches!(word, "p50" | "p90" | "p95" | "p99" | "p99.9");
        if is_in(FIGURES, word) || is_percentile || word == "low" && text.contains('%') {
            has_figure = true;
        } else if !is_in(FILLERS, word) && word.trim_end_matches("th").parse::<f64>().is_err() {
            return false;
        }
    }
    has_figure && !text.contains("::") && !text.ends_with("()")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_told_from_names() {
        let labels = "Total|TOTALS:|Grand Total|Avg.|Average frame time (ms)|Sum of all hooks|\
                      Mittelwert|Total général|0.1% low|99th percentile|p99|Total,4944.29|Std dev";
        let names = "Total War|Max Payne 3.exe|Math.max|total_damage|TotalDamage|Sum(int)|sum()|\
                     Time::max|max enemies|low|frame|12.5|";
        labels.split('|').for_each(|it| assert!(is_label_of_totals(it), "{it}"));
        names.split('|').for_each(|it| assert!(!is_label_of_totals(it), "{it}"));
    }
}
