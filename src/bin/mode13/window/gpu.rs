//! Scales the picture on the graphics adapter, through `pixels`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use mode13::WIDTH;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::display::Viewport;
use super::picture::{LINES, Picture};
use crate::Failure;

pub struct Gpu {
    pixels: Pixels<'static>,
    size: PhysicalSize<u32>,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self, pixels::Error> {
        let size = window.inner_size();
        let size = PhysicalSize::new(size.width.max(1), size.height.max(1));
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        // The bytes of a little-endian `0x00RRGGBB` are blue, green and red.
        let pixels = PixelsBuilder::new(WIDTH as u32, LINES as u32, surface)
            .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb)
            .build()?;

        let device = pixels.device();
        let module = &device.create_shader_module(wgpu::include_wgsl!("sharp.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                buffers: &[],
                compilation_options: <_>::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                targets: &[Some(pixels.render_texture_format().into())],
                compilation_options: <_>::default(),
            }),
            primitive: <_>::default(),
            depth_stencil: None,
            multisample: <_>::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..<_>::default()
        });
        let view = pixels.texture().create_view(&<_>::default());
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&sampler),
                },
            ],
        });
        Ok(Self { pixels, size, pipeline, bindings })
    }

    /// Returns whether the picture was shown. If not, `size` may be out of date.
    pub fn present(
        &mut self,
        picture: &Picture,
        size: PhysicalSize<u32>,
        viewport: Viewport,
    ) -> Result<bool, Failure> {
        if size != self.size {
            self.pixels.resize_surface(size.width, size.height)?;
            self.size = size;
        }
        self.pixels.frame_mut().copy_from_slice(bytemuck::cast_slice(&picture.0));
        let is_shown = render_or_give_up(&self.pixels, |encoder, view| {
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            };
            let target = wgpu::RenderPassColorAttachment {
                view,
                ops,
                depth_slice: None,
                resolve_target: None,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..<_>::default()
            });
            let Viewport { left, top, width, height, .. } = viewport;
            pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
            pass.set_scissor_rect(left, top, width, height);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            pass.draw(0..3, viewport.scan_lines..viewport.scan_lines + 1);
        })?;
        Ok(is_shown)
    }
}

/// Renders a frame unless the surface turns out to be stale, and says whether it did.
///
/// On X11 a window can change size in the middle of a frame. `Pixels::render_with` then configures
/// the surface to the old size again and again, for ever. The only code of ours that runs in that
/// loop is a callback of the queue, which each configuring calls last, with nothing locked. So
/// unwinding from there is the way out.
fn render_or_give_up(
    pixels: &Pixels,
    draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
) -> Result<bool, pixels::Error> {
    struct Stale;

    // It lives for as long as `render_with` has no surface to draw on.
    let waiting = Arc::new(());
    let watcher = Arc::downgrade(&waiting);
    pixels.queue().on_submitted_work_done(move || {
        if watcher.strong_count() > 0 {
            resume_unwind(Box::new(Stale));
        }
    });
    let render = || {
        pixels.render_with(|encoder, view, _| {
            drop(waiting);
            draw(encoder, view);
            Ok(())
        })
    };
    match catch_unwind(AssertUnwindSafe(render)) {
        Ok(outcome) => outcome.map(|()| true),
        Err(cause) if cause.is::<Stale>() => Ok(false),
        Err(panic) => resume_unwind(panic),
    }
}
