import { createApp } from 'vue';
import '../../styles/theme.css';
import '../../styles/base.css';
import PhonePage from './PhonePage.vue';

createApp(PhonePage).mount('#phone');
