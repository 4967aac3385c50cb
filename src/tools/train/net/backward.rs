//! The backward pass: from the gradients at the outputs to those of every weight.

use bytemuck::must_cast;

use super::forward::{
    Activations, Carrier, INPUT_TOP, LINK_TOP, Rows, SITE_TOP, Stage, for_each_link, times,
};
use super::linear::{
    Matrix, Row, add_outer_products, add_product, add_scaled, backward_dense, transposed,
};
use super::model::{Model, Round};
use crate::base::simd::Simd;
use crate::connect6::net::features::Features;
use crate::connect6::net::head::{Head, Outlook, Outputs, SUM_SCALE};
use crate::connect6::net::{CHANNELS, LANES};
use crate::connect6::windows::LENGTH as WINDOW;

/// Scratch space for one thread's backward passes through a folded model.
pub struct Backward<'a> {
    model: &'a Model,
    /// By expert and round.
    transposed_mixes: Vec<Vec<[Matrix; 3]>>,
    /// The gradients at the channels of the stage under way, and at those of the one before it.
    outputs: Box<Rows>,
    inputs: Box<Rows>,
    messages: Box<Rows>,
}

impl<'a> Backward<'a> {
    pub fn new(model: &'a Model) -> Self {
        let transposed = |round: &Round| round.mix.each_ref().map(transposed);
        let mixes = model.experts.iter().map(|it| it.rounds.iter().map(transposed).collect());
        let rows = bytemuck::zeroed_box;
        Self {
            model,
            transposed_mixes: mixes.collect(),
            outputs: rows(),
            inputs: rows(),
            messages: rows(),
        }
    }

    /// Adds one position's gradients to `sums`. Its logits hold their own gradients by now.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        activations: &Activations,
        outlook: &Outlook,
        outputs: Outputs,
        sums: &mut Model,
    ) {
        let features = &activations.features;
        let expert = &mut sums.experts[features.expert];
        self.head(activations, outlook, outputs, &mut expert.head);
        for (index, round) in expert.rounds.iter_mut().enumerate().rev() {
            self.round::<S>(features, index, &activations.stages[index], round);
        }
        for (site, gradients) in features.sites().iter().zip(self.outputs.iter()) {
            add_scaled(&mut sums.contexts[features.context], 1.0, gradients);
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    add_scaled(&mut sums.shapes[usize::from(shape)][side], 1.0, gradients);
                }
            }
        }
    }

    #[inline(always)]
    fn head(
        &mut self,
        activations: &Activations,
        outlook: &Outlook,
        outputs: Outputs,
        sums: &mut Head,
    ) {
        let Activations { features, stages, pooled, board, logits, .. } = activations;
        let (head, last) = (&self.model.experts[features.expert].head, &stages[stages.len() - 1]);
        let mut at_policy = Row::ZERO;
        for (row, &gradient) in last.channels.iter().zip(logits) {
            add_scaled(&mut at_policy, gradient, row);
        }
        let at_judge =
            backward_dense(&head.outputs, &mut sums.outputs, &head.judge_layer(board), &outputs);
        let mut at_board = backward_dense(&head.judge, &mut sums.judge, board, &at_judge);
        let from_policy = backward_dense(&head.policy, &mut sums.policy, board, &at_policy);
        add_scaled(&mut at_board, 1.0, &from_policy);
        let [at_sums, at_peaks]: [Row; 2] =
            must_cast(backward_dense(&head.board, &mut sums.board, pooled, &at_board));
        add_scaled(&mut sums.output_bias, 1.0, &outputs);
        add_scaled(&mut sums.judge_bias, 1.0, &at_judge);
        add_scaled(&mut sums.policy_bias, 1.0, &at_policy);
        add_scaled(&mut sums.board_bias[features.context], 1.0, &at_board);
        for (row, &at_logit) in self.inputs.iter_mut().zip(logits) {
            *row = Row::ZERO;
            add_scaled(row, SUM_SCALE, &at_sums);
            add_scaled(row, at_logit, &outlook.policy);
        }
        self.deactivate(last, at_peaks, logits.len());
    }

    #[inline(always)]
    fn round<S: Simd>(
        &mut self,
        features: &Features,
        index: usize,
        stage: &Stage,
        sums: &mut Round,
    ) {
        let round = &self.model.experts[features.expert].rounds[index];
        let [channel_mix, message_mix, peak_mix] = &self.transposed_mixes[features.expert][index];
        let sites = features.sites().len();
        let outputs = &self.outputs[..sites.next_multiple_of(2)];
        let (mut at_bias, mut at_peaks) = (Row::ZERO, Row::ZERO);
        for gradients in outputs {
            add_scaled(&mut at_bias, 1.0, gradients);
        }
        add_scaled(&mut sums.bias, 1.0, &at_bias);
        for channel in 0..CHANNELS {
            add_scaled(&mut sums.mix[2][channel], stage.peaks[channel], &at_bias);
            add_scaled(&mut at_peaks, at_bias[channel], &peak_mix[channel]);
        }
        add_outer_products::<S>(&mut sums.mix[0], &stage.channels[..], outputs);
        add_outer_products::<S>(&mut sums.mix[1], &stage.messages[..], outputs);
        self.inputs[..outputs.len()].copy_from_slice(outputs);
        self.messages[..outputs.len()].fill(Row::ZERO);
        add_product::<S>(&mut self.inputs[..], outputs, channel_mix);
        add_product::<S>(&mut self.messages[..], outputs, message_mix);
        for (gradients, row) in self.messages[..sites].iter_mut().zip(stage.messages.iter()) {
            gradients.0 = unclipped(gradients.0, row, INPUT_TOP);
        }
        for_each_link(
            features,
            #[inline(always)]
            |link| self.link(&link, round, stage, sums),
        );
        self.deactivate(stage, at_peaks, sites);
    }

    #[inline(always)]
    fn link(&mut self, link: &Carrier, round: &Round, stage: &Stage, sums: &mut Round) {
        let (side, kind, sum) = (link.side, link.kind, link.sum(&stage.channels));
        let common = link.common(round, &sum);
        let mut at_messages = [[0.0; LANES]; WINDOW];
        let (mut at_common, mut at_own_gain) = ([0.0; LANES], sums.own_gains[side][kind]);
        for (at_message, &site) in at_messages.iter_mut().zip(link.sites) {
            let own = link.half(&stage.channels, site);
            let message = link.message(round, &common, own);
            *at_message = unclipped(*link.half(&self.messages, site), &message, LINK_TOP);
            add_scaled(&mut at_common, 1.0, at_message);
            add_scaled(&mut at_own_gain, 1.0, &times(*at_message, own));
        }
        sums.own_gains[side][kind] = at_own_gain;
        add_scaled(&mut sums.biases[side][kind], 1.0, &at_common);
        add_scaled(&mut sums.gains[side][kind], 1.0, &times(at_common, &sum));
        let at_sum = times(at_common, &round.gains[side][kind]);
        for (&at_message, &site) in at_messages.iter().zip(link.sites) {
            let mut at_own = times(at_message, &round.own_gains[side][kind]);
            add_scaled(&mut at_own, 1.0, &at_sum);
            add_scaled(link.half_mut(&mut self.inputs, site), 1.0, &at_own);
        }
    }

    /// Takes the gradients at a stage's channels and peaks back through its clipping.
    #[inline(always)]
    fn deactivate(&mut self, stage: &Stage, mut at_peaks: Row, sites: usize) {
        for ((output, input), row) in
            self.outputs[..sites].iter_mut().zip(self.inputs.iter()).zip(stage.channels.iter())
        {
            let (mut gradients, row, peaks) = (input.0, row.0, stage.peaks.0);
            // Of the sites that tie for a peak, the first takes its gradient.
            for channel in 0..CHANNELS {
                let share = if row[channel] == peaks[channel] { at_peaks[channel] } else { 0.0 };
                gradients[channel] += share;
                at_peaks[channel] -= share;
            }
            output.0 = unclipped(gradients, &row, SITE_TOP);
        }
        self.outputs[sites] = Row::ZERO;
    }
}

/// The gradients of those `values` that clipping leaves alone.
#[inline(always)]
fn unclipped<const N: usize>(mut gradients: [f32; N], values: &[f32; N], top: f32) -> [f32; N] {
    for (gradient, &value) in gradients.iter_mut().zip(values) {
        // A choice here would become a masked store, which is slow on AMD's processors.
        *gradient *= f32::from((value > 0.0) & (value < top));
    }
    gradients
}
