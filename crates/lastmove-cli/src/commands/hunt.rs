//! The `hunt` command.

use clap::{ArgGroup, Args};
use lastmove::{
    Budget, Dyadic, Shard, Value,
    games::{Domineering, domineering::RegionHunt, domineering::Wanted},
};
use serde_json::json;

use crate::io::{failure::Answer, output::Output};

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove hunt 11 --value '*2'")]
#[command(group(ArgGroup::new("wanted").required(true)))]
pub(crate) struct HuntCommand {
    /// The most squares in a region
    squares: usize,
    /// Find the regions with this value
    #[arg(long, group = "wanted", allow_hyphen_values = true)]
    value: Option<Value>,
    /// Find the regions with this temperature
    #[arg(long, group = "wanted", allow_hyphen_values = true, value_name = "NUMBER")]
    temperature: Option<Dyadic>,
    /// Take higher temperatures too
    #[arg(long, conflicts_with = "value")]
    or_hotter: bool,
    /// Look at share I of N, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

impl HuntCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let wanted = match self.temperature {
            Some(temperature) if self.or_hotter => Wanted::TemperatureAtLeast(temperature),
            Some(temperature) => Wanted::Temperature(temperature),
            None => Wanted::Value(self.value.unwrap_or_default()),
        };
        let report = RegionHunt::new(self.squares)?
            .with_shard(self.shard)
            .with_budget(budget.clone())
            .run(&wanted)?;
        for find in report.finds() {
            let region = find.region();
            let value = find.value();
            let can_arise = Domineering::can_arise(region);
            let fields = json!({
                "region": region,
                "squares": region.area(),
                "value": value.to_string(),
                "temperature": value.temperature(),
                "can_arise": can_arise,
            });
            let play = if can_arise { "can arise in play" } else { "cannot arise in play" };
            output.print_row(
                &fields,
                &format!("{region}  {} squares  {value}  {play}", region.area()),
            )?;
        }
        output.print(&json!({
            "shard": (self.shard != Shard::WHOLE).then_some(self.shard),
            "examined": report.examined(),
            "found": report.finds().len(),
        }))
    }
}
