//! Choosing the graphics device on Linux.
//!
//! Bevy does not tell wgpu which display it is on, and without that OpenGL cannot draw in a window there.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;

/// With `None`, Bevy chooses one, or reports that there is none.
pub fn choose_device(world: &World, settings: &WgpuSettings) -> Option<RenderCreation> {
    let display = world.get_resource::<DisplayHandleWrapper>().filter(|_| cfg!(target_os = "linux"))?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.0.clone()))
    });
    let preference = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&preference)).ok()?;
    let needs = wgpu::DeviceDescriptor {
        required_features: settings.features & adapter.features(),
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&needs)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
